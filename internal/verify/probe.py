"""Import modules on request, and say what their class statements made.

A request is a line of JSON on standard input, and its reply a line on standard output. Both streams are
taken away from the code under test before any of it runs. See protocol.go for the fields.
"""

from __future__ import annotations

import sys

sys.path[:] = [entry for entry in sys.path if entry]  # the working folder must not shadow our imports
preloaded = set(sys.modules)

import builtins
import json
import os
from types import CodeType, FrameType, FunctionType, ModuleType, TracebackType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# The code under test imports these afresh, as it would on its own, and so can't patch ours.
for loaded in set(sys.modules) - preloaded:
    del sys.modules[loaded]

HEAP_TYPE = 1 << 9  # in __flags__
ALLOW_AWAIT = 0x2000  # ast.PyCF_ALLOW_TOP_LEVEL_AWAIT

build_class = builtins.__build_class__
getpid, exit_now, chdir, get_frame = os.getpid, os._exit, os.chdir, sys._getframe


class Run:
    """One execution of a class statement."""

    def __init__(self, body: FunctionType) -> None:
        self.code = body.__code__
        # Before 3.11 only the constant that the body stores in __qualname__ has it.
        self.qualname: str = getattr(self.code, "co_qualname", None) or self.code.co_consts[0]
        self.result: object = None
        self.refusal: str | None = None


unreported: list[Run] = []
origins: dict[int, tuple[object, Run]] = {}  # by id(class); holding the class keeps its id unique


def is_class(value: object) -> bool:
    return issubclass(type(value), type)  # isinstance would believe a proxy's __class__


def slot(cls: object, name: str) -> Any:
    """Read an attribute of a class without asking its metaclass."""
    return type.__dict__[name].__get__(cls)


def frames(traceback: TracebackType | None) -> Iterator[tuple[CodeType, int]]:
    while traceback:
        yield traceback.tb_frame.f_code, traceback.tb_lineno
        traceback = traceback.tb_next


def forward(function: Any, arguments: tuple[object, ...], keywords: dict[str, object]) -> object:
    return function(*arguments, **keywords)


def watch(body: FunctionType, name: str, /, *bases: object, **keywords: object) -> object:
    """Stand in for builtins.__build_class__."""
    caller = get_frame(1)
    if caller.f_code.co_name.startswith("<generic parameters"):  # the scope of T in class A[T]
        caller = get_frame(2)
    # A metaclass that looks at its caller's globals must find those of the class statement.
    call = FunctionType(forward.__code__, caller.f_globals)
    run = Run(body)
    if "<locals>" in run.qualname:
        return call(build_class, (body, name, *bases), keywords)
    try:
        run.result = call(build_class, (body, name, *bases), keywords)
    except TypeError as error:
        if all(code is not run.code for code, _ in frames(error.__traceback__)):
            run.refusal = str(error)
            unreported.append(run)
        raise
    origins.setdefault(id(run.result), (run.result, run))
    if run.code.co_firstlineno < caller.f_lineno:
        follow_decorators(run, caller, name)
    else:
        unreported.append(run)
    return run.result


def follow_decorators(run: Run, caller: FrameType, name: str) -> None:
    """Trace the caller to the end of the statement, to see what is bound before anything rebinds it."""
    lines = range(run.code.co_firstlineno, caller.f_lineno + 1)
    outer, local = sys.gettrace(), caller.f_trace

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line" and frame.f_lineno in lines:
            return trace
        if event != "exception":
            bound = frame.f_locals.get(name)
            if is_class(bound):
                run.result = bound
            unreported.append(run)
        elif isinstance(argument[1], TypeError):
            run.refusal = str(argument[1])
            unreported.append(run)
        frame.f_trace = local
        sys.settrace(outer)
        return local

    caller.f_trace = trace
    sys.settrace(lambda *_: None)


def describe_class(cls: object) -> dict[str, str]:
    module = slot(cls, "__dict__").get("__module__") if slot(cls, "__flags__") & HEAP_TYPE else slot(cls, "__module__")
    description = {"name": slot(cls, "__name__"), "module": module if isinstance(module, str) else ""}
    if id(cls) in origins:
        run = origins[id(cls)][1]
        description.update(file=run.code.co_filename, qualname=run.qualname)
    return description


def describe_runs(runs: list[Run]) -> dict[str, object]:
    """Describe each class once, since deep hierarchies have far more ancestors than classes."""
    mros = [slot(run.result, "__mro__") if run.refusal is None and is_class(run.result) else () for run in runs]
    classes = {id(cls): cls for mro in mros for cls in mro}
    index = {key: i for i, key in enumerate(classes)}
    return {
        "classes": [describe_class(cls) for cls in classes.values()],
        "runs": [describe_run(run, [index[id(cls)] for cls in mros[i]]) for i, run in enumerate(runs)],
    }


def describe_run(run: Run, mro: list[int]) -> dict[str, object]:
    return {
        "file": run.code.co_filename,
        "line": run.code.co_firstlineno,
        "ancestors": mro,
        "refusal": run.refusal,
    }


def describe_error(error: BaseException) -> dict[str, object]:
    try:
        text = str(error)
    except Exception:
        text = ""
    places = [(code.co_filename, line) for code, line in frames(error.__traceback__) if code.co_filename[:1] != "<"]
    file, line = places[-1] if places else ("", 0)
    return {"message": type(error).__name__ + (text and ": " + text), "file": file, "line": line or 0}


def do_nothing(*arguments: object, **keywords: object) -> None:
    pass


class Shell:
    """Stand in for IPython, whose magics are passed over."""

    def __getattr__(self, name: str) -> object:
        return do_nothing


def run_cells(file: str, cells: list[dict[str, Any]]) -> dict[str, object]:
    """Run the cells as Jupyter does: in the file's folder, as __main__, and going on after an error."""
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__dict__.update(display=do_nothing, get_ipython=Shell)
    chdir(os.path.dirname(file))
    reply: dict[str, object] = {}
    for cell in cells:
        try:
            code = compile("\n" * (cell["line"] - 1) + cell["code"], file, "exec", ALLOW_AWAIT, dont_inherit=True)
            coroutine = eval(code, main.__dict__)
            if coroutine:
                __import__("asyncio").run(coroutine)
        except BaseException as error:
            if type(error).__name__ + ":" not in cell["output"]:
                reply.setdefault("error", describe_error(error))
    return reply


def perform(request: dict[str, Any]) -> dict[str, object]:
    if request.get("cells"):
        return run_cells(request["file"], request["cells"])
    if "module" in request:
        __import__(request["module"])
        # A module may have put anything in its place in sys.modules.
        origin = getattr(sys.modules.get(request["module"]), "__dict__", {}).get("__file__")
        return {"origin": origin if isinstance(origin, str) else ""}
    sys.path[:] = request["path"] + [entry for entry in sys.path if entry not in request["path"]]
    exec(compile(request["setup"], "<setup>", "exec", dont_inherit=True), {"__name__": "__main__"})
    return {}


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    null = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(null, stream)

    def send(reply: dict[str, object]) -> None:
        replies.write(b"\nmro-probe " + json.dumps(reply).encode() + b"\n")
        replies.flush()

    send({"version": f"{sys.version_info[0]}.{sys.version_info[1]}", "platform": sys.platform})
    pid, folder = getpid(), os.getcwd()
    builtins.__build_class__ = watch  # type: ignore[assignment]
    for line in requests:
        try:
            chdir(folder)
            reply = perform(json.loads(line))
        except BaseException as error:
            reply = {"error": describe_error(error)}
        if getpid() != pid:  # the module forked
            break
        runs = unreported[:]
        del unreported[: len(runs)]  # a thread may still be adding to it
        send({**reply, **describe_runs(runs)})
    exit_now(0)  # without waiting for the threads that modules left


serve()
