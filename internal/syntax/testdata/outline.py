"""Print CPython's tree of each file named on standard input, in the form that outline_test.go prints ours.

A file gives one JSON line: a list with an entry for each node in the order of the text, or null if CPython refuses it.
"""

from __future__ import annotations

import ast
import json
import re
import sys
import tokenize
import warnings
from collections.abc import Iterator
from typing import Any

# What the two trees call differently. Patterns are held as the expressions that they look like.
KINDS = {
    "FunctionDef": "FuncDef",
    "AsyncFunctionDef": "FuncDef",
    "AsyncFor": "For",
    "AsyncWith": "With",
    "TryStar": "Try",
    "Nonlocal": "Global",
    "Expr": "ExprStmt",
    "JoinedStr": "FString",
    "TemplateStr": "FString",
    "ListComp": "Comprehension",
    "SetComp": "Comprehension",
    "DictComp": "Comprehension",
    "GeneratorExp": "Comprehension",
    "UnaryOp": "Unary",
    "BinOp": "Binary",
    "NamedExpr": "Named",
    "YieldFrom": "Yield",
}
OPERATORS = (
    "Add Sub Mult MatMult Div FloorDiv Mod Pow LShift RShift BitOr BitXor BitAnd Invert Not And Or "
    "Eq NotEq Lt LtE Gt GtE Is IsNot In NotIn"
)
OPERATOR_NUMBERS = {name: number for number, name in enumerate(OPERATORS.split())} | {
    "UAdd": 0,
    "USub": 1,
}
STARS = {"TypeVar": 0, "TypeVarTuple": 1, "ParamSpec": 2}
SURROGATE = re.compile("[\ud800-\udfff]")


def kind_of(node: object) -> str:
    return type(node).__name__


def encoded(text: str | bytes) -> str:
    return (
        text if isinstance(text, bytes) else SURROGATE.sub("\ufffd", text).encode()
    ).hex()


def parameters(args: ast.arguments) -> Iterator[tuple[ast.arg, int, ast.expr | None]]:
    positional = args.posonlyargs + args.args
    defaults = [None] * (len(positional) - len(args.defaults)) + args.defaults
    for i, arg in enumerate(positional):
        yield arg, int(i >= len(args.posonlyargs)), defaults[i]
    if args.vararg:
        yield args.vararg, 2, None
    for i, arg in enumerate(args.kwonlyargs):
        yield arg, 3, args.kw_defaults[i]
    if args.kwarg:
        yield args.kwarg, 4, None


def arguments(node: Any) -> list[Any]:
    positional = node.args if isinstance(node, ast.Call) else node.bases
    return sorted(
        positional + node.keywords, key=lambda arg: (arg.lineno, arg.col_offset)
    )


def describe_argument(arg: ast.AST) -> str:
    if isinstance(arg, ast.keyword):
        return f"{arg.arg}=" if arg.arg else "**"
    return "*" if isinstance(arg, ast.Starred) else "_"


def describe_parts(values: list[Any]) -> str:
    return "".join(
        encoded(str(part.value))
        if isinstance(part, ast.Constant)
        else f"{{{max(part.conversion, 0)}:{describe_parts(part.format_spec.values if part.format_spec else [])}}}"
        for part in values
    )


def facts(node: Any, kind: str) -> list[object]:
    """Return what a node holds besides its children, and enough to tell which child is which."""
    own = kind_of(node)
    found: list[object] = []
    if kind in {"FuncDef", "For", "With"}:
        found.append(own.startswith("Async"))
    if kind in {"FuncDef", "ClassDef", "TypeAlias"}:
        found.append(node.name.id if kind == "TypeAlias" else node.name)
        found += [
            f"{param.name}/{STARS[kind_of(param)]}"
            for param in getattr(node, "type_params", [])
        ]
    if kind in {"FuncDef", "Lambda"}:
        found += [
            f"{arg.arg}/{how}/{int(default is not None)}"
            for arg, how, default in parameters(node.args)
        ]
    if kind in {"Call", "ClassDef"}:
        found += map(describe_argument, arguments(node))
    if kind in {"If", "While", "For", "Try"}:
        found += [len(node.body), len(node.orelse)]
    if kind in {"AugAssign", "Unary", "Binary", "BoolOp", "Compare"}:
        found += [
            OPERATOR_NUMBERS[kind_of(op)]
            for op in (node.ops if kind == "Compare" else [node.op])
        ]
    if kind == "ImportFrom":
        found.append("." * node.level + (node.module or ""))
    if kind in {"Import", "ImportFrom"}:
        found += [
            bool(getattr(node, "is_lazy", 0)),
            *(f"{name.name}/{name.asname or ''}" for name in node.names),
        ]
    elif kind == "Name":
        found.append(node.id)
    elif kind == "Attribute":
        found.append(node.attr)
    elif kind == "String":
        found += [isinstance(node.value, bytes), encoded(node.value)]
    elif kind == "Constant":
        found.append(
            kind_of(node.value) if not isinstance(node.value, bool) else node.value
        )
    elif kind == "FString":
        found += [own == "TemplateStr", describe_parts(node.values)]
    elif kind == "Try":
        found += [own == "TryStar", *(handler.name or "" for handler in node.handlers)]
    elif kind == "Global":
        found += [own == "Nonlocal", *node.names]
    elif kind == "Yield":
        found.append(own == "YieldFrom")
    elif kind == "Slice":
        found += [part is not None for part in (node.lower, node.upper, node.step)]
    elif kind == "Dict":
        found += [key is not None for key in node.keys]
    elif kind == "Comprehension":
        found.append(["ListComp", "SetComp", "DictComp", "GeneratorExp"].index(own))
        found += [f"{clause.is_async}/{len(clause.ifs)}" for clause in node.generators]
    return found


def children(node: Any) -> list[Any]:
    """Return a node's children in the order of the text."""
    kind = kind_of(node)
    head = getattr(node, "decorator_list", []) + getattr(node, "type_params", [])
    if kind in {"Call", "ClassDef"}:
        values = [
            arg.value if isinstance(arg, (ast.keyword, ast.Starred)) else arg
            for arg in arguments(node)
        ]
        return [node.func, *values] if kind == "Call" else [*head, *values, *node.body]
    if kind in {"FunctionDef", "AsyncFunctionDef"}:
        return [*head, node.args, node.returns, *node.body]
    if kind == "TypeAlias":
        return [*head, node.value]
    if kind == "arguments":
        return [
            child
            for arg, _, default in parameters(node)
            for child in (arg.annotation, default)
        ]
    if kind == "Dict":
        return [
            child for i, key in enumerate(node.keys) for child in (key, node.values[i])
        ]
    if kind == "IfExp":
        return [node.body, node.test, node.orelse]
    if kind in {"JoinedStr", "TemplateStr"}:
        return [part for part in node.values if not isinstance(part, ast.Constant)]
    if kind in {"FormattedValue", "Interpolation"}:
        return [node.value, *(children(node.format_spec) if node.format_spec else [])]
    if kind == "match_case":
        return [node.guard, *node.body]
    return list(ast.iter_child_nodes(node))


def describe_pattern(node: Any) -> str:
    """Return a pattern's structure, with an underscore for each literal."""
    kind = kind_of(node)
    if kind == "MatchAs":
        return (
            f"({describe_pattern(node.pattern)}@{node.name})"
            if node.pattern
            else node.name or "_"
        )
    if kind == "MatchStar":
        return "*" + (node.name or "_")
    if kind == "MatchOr":
        return "|".join(map(describe_pattern, node.patterns))
    if kind == "MatchSequence":
        return f"[{','.join(map(describe_pattern, node.patterns))}]"
    if kind == "MatchMapping":
        return f"{{{','.join([*map(describe_pattern, node.patterns), *([node.rest] if node.rest else [])])}}}"
    if kind == "MatchClass":
        keywords = [
            f"{name}={describe_pattern(node.kwd_patterns[i])}"
            for i, name in enumerate(node.kwd_attrs)
        ]
        return f"({','.join([*map(describe_pattern, node.patterns), *keywords])})"
    return "_"


def outline(tree: ast.Module) -> Iterator[str]:
    # Before 3.12 the places within an f-string are not right.
    pending: list[tuple[Any, int, bool]] = [
        (node, 0, True) for node in reversed(tree.body)
    ]
    while pending:
        node, depth, placed = pending.pop()
        if isinstance(node, (ast.stmt, ast.expr)) and kind_of(node) not in {
            "FormattedValue",
            "Interpolation",
        }:
            kind = KINDS.get(kind_of(node), kind_of(node))
            if isinstance(node, ast.Constant) and isinstance(node.value, (str, bytes)):
                kind = "String"
            found = facts(node, kind) + [
                describe_pattern(case.pattern) for case in getattr(node, "cases", [])
            ]
            place = (
                f"{node.lineno}:{node.col_offset}-{node.end_lineno}:{node.end_col_offset}"
                if placed
                else "?"
            )
            words = (
                str(fact).lower() if isinstance(fact, bool) else str(fact)
                for fact in found
            )
            yield " ".join([place, str(depth), kind, *words])
            depth += 1
            placed = placed and (kind != "FString" or sys.version_info >= (3, 12))
        pending += [
            (child, depth, placed)
            for child in reversed(children(node))
            if child is not None
        ]


def main() -> None:
    warnings.simplefilter("ignore")
    for path in sys.stdin.read().splitlines():
        try:
            with tokenize.open(path) as file:
                print(json.dumps(list(outline(ast.parse(file.read())))))
        except (SyntaxError, ValueError):
            print("null")


if __name__ == "__main__":
    main()
