"""Describes the entries of a class's __dict__."""

from __future__ import annotations

import functools
import inspect
import sys
import types
from typing import Any

KINDS: list[tuple[str, tuple[type, ...]]] = [
    ("class", (type,)),
    ("classmethod", (classmethod, types.ClassMethodDescriptorType)),
    ("staticmethod", (staticmethod, types.BuiltinFunctionType)),
    ("property", (property, functools.cached_property, types.DynamicClassAttribute, types.GetSetDescriptorType)),
    ("slot", (types.MemberDescriptorType,)),
    (
        "method",
        (
            types.FunctionType,
            types.MethodDescriptorType,
            types.WrapperDescriptorType,
            functools.partialmethod,
            functools.singledispatchmethod,
            type(functools.cache(len)),
        ),
    ),
]
LETTERS = {
    "method": "M",
    "classmethod": "C",
    "staticmethod": "S",
    "property": "P",
    "slot": "L",
    "class": "T",
    "attribute": "A",
}


def kind(value: object) -> str:
    # isinstance would believe an object that lies about its __class__, as list[int] does.
    return next((name for name, classes in KINDS if issubclass(type(value), classes)), "attribute")


def flags(value: object) -> str:
    """Letters for: abstract, is None, uses super."""
    if kind(value) in ("attribute", "class"):
        return "n" if value is None else ""
    code = getattr(inspect.unwrap(_function(value)), "__code__", None)
    abstract = getattr(value, "__isabstractmethod__", False) is True
    return "a" * abstract + "s" * (code is not None and _uses_super(code))


def signature(value: object) -> str:
    """A method's parameters, without annotations or any default that might depend on the machine."""
    if not kind(value).endswith("method"):
        return ""
    options: dict[str, Any] = {}
    if sys.version_info >= (3, 14):
        import annotationlib

        options["annotation_format"] = annotationlib.Format.FORWARDREF
    try:
        parameters = inspect.signature(_function(value), **options).parameters.values()
    except (ValueError, TypeError, AttributeError):  # Many native methods don't say.
        return ""
    return str(inspect.Signature([_plain(parameter) for parameter in parameters]))


class _Elided:
    def __repr__(self) -> str:
        return "..."


def _plain(parameter: inspect.Parameter) -> inspect.Parameter:
    shown = any(parameter.default is value for value in (parameter.empty, None, True, False))
    return parameter.replace(annotation=parameter.empty, default=parameter.default if shown else _Elided())


def _function(value: object) -> Any:
    """The function inside a descriptor."""
    for attribute in ("__func__", "fget", "func"):
        inner = getattr(value, attribute, None)
        if callable(inner):
            return inner
    return value


def _uses_super(code: types.CodeType) -> bool:
    return "super" in code.co_names or any(
        isinstance(inner, types.CodeType) and _uses_super(inner) for inner in code.co_consts
    )
