"""Notes which classes come from class statements. Import it first: it sees only what runs after it."""

from __future__ import annotations

import builtins

# Importing typing here would hide its classes.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FunctionType
    from typing import Any

# By id of the class: the class (to keep it alive), its module's globals and its lexical qualified name.
SEEN: dict[int, tuple[object, dict[str, Any], str]] = {}

_build_class = builtins.__build_class__


def _noting_build_class(body: FunctionType, /, *args: Any, **keywords: Any) -> Any:
    cls = _build_class(body, *args, **keywords)
    SEEN.setdefault(id(cls), (cls, body.__globals__, body.__qualname__))
    return cls


builtins.__build_class__ = _noting_build_class  # type: ignore[assignment]
