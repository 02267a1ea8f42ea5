"""Finds and imports the running interpreter's standard library."""

from __future__ import annotations

import ast
import contextlib
import importlib
import os
import pkgutil
import re
import subprocess
import sys
import tokenize
from collections import Counter
from collections.abc import Iterator
from types import ModuleType
from typing import Any

ROOT = os.path.dirname(os.__file__)

# What sys.stdlib_module_names leaves out: tests, examples and files that a build generates.
NOT_LIBRARY = re.compile(r"test$|_test|_?xx|_ctypes_test|__p?hello|_sysconfigdata|_frozen_import")
# Programs and tests, which act when imported.
NOT_IMPORTED = re.compile(r"(antigravity|this|idlelib|turtledemo)$|.*\.(__main__|tests?)$")
# The import system starts up under other names than those of its files.
FROZEN_FILES = {
    "_frozen_importlib": "importlib._bootstrap",
    "_frozen_importlib_external": "importlib._bootstrap_external",
}


def installed_names() -> list[str]:
    """The top-level modules that this installation has."""
    on_disk = [found.name for found in pkgutil.iter_modules([ROOT, os.path.join(ROOT, "lib-dynload")])]
    return sorted(name for name in {*on_disk, *sys.builtin_module_names} if not NOT_LIBRARY.match(name))


def import_all(names: list[str]) -> None:
    """Import the modules, and their submodules, that work on this platform."""
    for name in names:
        if NOT_IMPORTED.match(name):
            continue
        try:
            module = importlib.import_module(name)
        except Exception:  # Modules for other platforms fail in many ways.
            continue
        import_all([found.name for found in pkgutil.iter_modules(vars(module).get("__path__", []), name + ".")])


def loaded(tops: list[str]) -> dict[str, ModuleType]:
    """The library's entries in sys.modules."""
    return {
        name: module
        for name, module in sorted(sys.modules.items())
        if isinstance(module, ModuleType) and (name.partition(".")[0] in tops or name in FROZEN_FILES)
    }


def real_name(namespace: dict[str, Any]) -> str:
    """The name that leads to a module's own file, whatever its __name__ says."""
    spec = namespace.get("__spec__")
    name: str = spec.name if spec else namespace.get("__name__", "")
    return FROZEN_FILES.get(name, name)


def source(name: str) -> str | None:
    """A module's Python source; None for a native module."""
    stem = os.path.join(ROOT, *name.split("."))
    for path in (os.path.join(stem, "__init__.py"), stem + ".py"):
        if os.path.isfile(path):
            with tokenize.open(path) as file:
                return file.read()
    return None


def literals(text: str) -> dict[str, object]:
    """The globals that a source binds just once, unconditionally, to a literal: the same on any machine."""
    tree = ast.parse(text)
    bindings: Counter[str] = Counter()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            bindings[node.id] += 1
        elif isinstance(node, ast.alias):
            bindings[node.asname or node.name] += 1
    found = {}
    for statement in tree.body:
        if isinstance(statement, ast.Assign):
            for target in statement.targets:
                if isinstance(target, ast.Name) and bindings[target.id] == 1:
                    with contextlib.suppress(ValueError, TypeError):
                        found[target.id] = ast.literal_eval(statement.value)
    return found


def attributes(name: str, module: ModuleType) -> dict[str, object]:
    """A module's globals and what its __getattr__ supplies, less the submodules that others happened to import."""
    names = set(vars(module)) - {"__warningregistry__"}
    if "__getattr__" in names:
        names.update(_lazy_candidates(name, module))
    found = {}
    for attribute in sorted(names):
        with contextlib.suppress(AttributeError, ImportError):
            found[attribute] = getattr(module, attribute)
    if "__path__" in names:
        own = _globals_when_imported_alone(name)
        return {
            key: value
            for key, value in found.items()
            if key in own or sys.modules.get(f"{name}.{key}") is not value or value is None
        }
    return found


def _lazy_candidates(name: str, module: ModuleType) -> Iterator[str]:
    """A module's __getattr__ knows names from its own text, or forwards to a module that it imported."""
    yield from re.findall(r"[A-Za-z_]\w*", source(name) or "", re.ASCII)
    for value in list(vars(module).values()):
        if type(value) is ModuleType:
            yield from vars(value).get("__all__", ())


def _globals_when_imported_alone(name: str) -> list[str]:
    command = [sys.executable, "-I", "-S", "-B", "-W", "ignore", "-c", f"import {name}; print(*vars({name}))"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
