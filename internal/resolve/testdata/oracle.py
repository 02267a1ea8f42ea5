"""Import main.py from the given folder, and print what CPython makes of each of its class statements."""

import builtins
import os
import sys

build_class = builtins.__build_class__
outcomes = {}
decorated = {}


def watch(body, name, /, *bases, **keywords):
    caller = sys._getframe(1)
    ours = os.path.basename(body.__code__.co_filename) == "main.py" and "<locals>" not in body.__qualname__
    line = caller.f_lineno
    try:
        made = build_class(body, name, *bases, **keywords)
    except TypeError as error:
        if ours:
            outcomes[line] = error
        raise
    if ours:
        outcomes[line] = made
        if body.__code__.co_firstlineno < line:
            decorated[line] = caller.f_locals, name
    return made


builtins.__build_class__ = watch
sys.path.insert(0, sys.argv[1])
try:
    import main  # noqa: F401
except TypeError:
    if not any(isinstance(outcome, TypeError) for outcome in outcomes.values()):
        raise

for line, outcome in sorted(outcomes.items()):
    if line in decorated:
        namespace, name = decorated[line]
        if isinstance(namespace.get(name), type):
            outcome = namespace[name]
    if isinstance(outcome, TypeError):
        print(f"{line}: TypeError: {outcome}")
    elif isinstance(outcome, type):
        print(f"{line}:", *(each.__name__ for each in outcome.__mro__))
