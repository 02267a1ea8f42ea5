"""For each "module name" on standard input, prints what the interpreter says about that class."""

import importlib
import sys


def spell(classes):
    return " ".join(type.__repr__(cls)[len("<class '") : -len("'>")] for cls in classes)


for line in sys.stdin:
    module, name = line.split()
    try:
        cls = getattr(importlib.import_module(module), name)
    except (ImportError, AttributeError):
        print("absent")
    else:
        print(spell(cls.__mro__), spell(cls.__bases__), spell([type(cls)]), cls.__name__, sep=" | ")
