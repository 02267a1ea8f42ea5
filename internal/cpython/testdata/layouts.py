"""Makes each class described on standard input, and prints its layout or its TypeError."""

import importlib
import json
import sys

made = []
for case in json.load(sys.stdin):
    try:
        if case["Module"]:
            cls = getattr(importlib.import_module(case["Module"]), case["Name"])
        else:
            namespace = {} if case["Slots"] is None else {"__slots__": case["Slots"]}
            cls = type(case["Name"], tuple(made[base] for base in case["Bases"]), namespace)
        print(cls.__basicsize__, cls.__itemsize__, cls.__dictoffset__, cls.__weakrefoffset__)
    except TypeError as error:
        cls = None
        print(repr(str(error)) if "\n" in str(error) else error)
    made.append(cls)
