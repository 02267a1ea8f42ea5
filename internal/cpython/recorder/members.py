"""Describes the entries of a class's __dict__."""

from __future__ import annotations

import collections
import contextlib
import functools
import inspect
import sys
import types
import typing
from typing import Any

TUPLE_FIELD = type(vars(collections.namedtuple("Sample", "field"))["field"])
KINDS: list[tuple[str, tuple[type, ...]]] = [
    ("class", (type,)),
    ("classmethod", (classmethod, types.ClassMethodDescriptorType)),
    ("staticmethod", (staticmethod, types.BuiltinFunctionType)),
    (
        "property",
        (property, functools.cached_property, types.DynamicClassAttribute, types.GetSetDescriptorType, TUPLE_FIELD),
    ),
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


def is_cache(name: str, value: object) -> bool:
    """Whether an entry is there only because something once copied an instance or asked for annotations."""
    return name in ("__slotnames__", "__annotations_cache__") or (
        name in ("__annotations__", "__annotate_func__") and not value
    )


def flags(cls: type, name: str, value: object) -> str:
    """The kind's letter, then letters for: is None, abstract, calls super."""
    letter = LETTERS[kind(value)]
    if kind(value) in ("attribute", "class"):
        return letter + "n" * (value is None)
    code = getattr(inspect.unwrap(_function(value)), "__code__", None)
    calls_super = _uses_super(code) if code else name == "__init_subclass__" and _forwards_init_subclass(cls)
    return letter + "a" * (getattr(value, "__isabstractmethod__", False) is True) + "s" * calls_super


def _forwards_init_subclass(cls: type) -> bool:
    """Try a native hook out: that of typing.Generic calls the next class's."""
    reached = []

    class Next:
        def __init_subclass__(cls) -> None:
            reached.append(cls)

    if cls is not object:
        base = cls[typing.AnyStr] if cls is typing.Generic else cls  # type: ignore[index]
        with contextlib.suppress(TypeError):
            types.new_class("Probe", (base, Next))
    return bool(reached)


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
