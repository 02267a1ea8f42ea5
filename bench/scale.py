"""Time every command, page and editor request on several sizes of project, and print a Markdown table."""

import json
import re
import subprocess
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import corpus
from timing import Run, peak_of, run, start

TEN_LINES = """\
class Base:
    def get_context_data(self): ...
class Left(Base):
    def get_context_data(self):
        return super().get_context_data()
class FormMixin(Base):
    def get_context_data(self):
        return super().get_context_data()
class UpdateView(Left, FormMixin):
    pass
"""
COMMANDS = (
    "show {cls}",
    "show {cls} --format jsonl",
    "show {cls} --format python",
    "show {cls} --subclasses",
    "explain {cls} --all",
    "explain {cls} --format jsonl",
    "lookup {cls} get_context_data",
    "lookup {cls} get_context_data --overrides",
    "trace {cls} get_context_data",
    "signature {cls}",
    "members {cls} --source",
    "members {cls} --format jsonl",
    *(f"graph {{cls}} --format {name}" for name in ("text", "svg", "dot", "mermaid")),
    *(f"list --format {name}" for name in ("text", "jsonl")),
    *(f"check --format {name}" for name in ("text", "jsonl", "sarif", "github")),
    "check --diff --unsafe-fixes",
    "check --since HEAD",
    *(f"diff --format {name}" for name in ("text", "jsonl", "markdown")),
)
Timings = Iterator[tuple[str, Run]]


class Project(NamedTuple):
    title: str
    root: Path
    views: str  # the file that defines UpdateView and FormMixin


def commit_and_edit(project: Project) -> Project:
    """Make the project a git repository with one uncommitted change of base order."""
    git = ["git", "-C", str(project.root), "-c", "user.name=bench", "-c", "user.email=bench@example.com"]
    for command in (["init"], ["add", "."], ["-c", "gc.auto=0", "commit", "-m", "Start"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    views = project.root / project.views
    views.write_text(re.sub(r"class UpdateView\((\w+), (\w+)\)", r"class UpdateView(\2, \1)", views.read_text()))
    return project


def projects(scratch: Path, environment: Path, packages: list[str], copies: int) -> Iterator[Project]:
    (scratch / "small").mkdir()
    (scratch / "small/views.py").write_text(TEN_LINES)
    yield Project("ten lines", scratch / "small", "views.py")
    views = "django/views/generic/edit.py"
    corpus.copy(environment, ["django"], scratch / "django")
    yield Project("Django", scratch / "django", views)
    corpus.copy(environment, packages, scratch / "corpus")
    yield Project("the corpus", scratch / "corpus", views)
    for i in range(copies):
        corpus.copy(environment, packages, scratch / f"copies/copy{i}")
    if copies:
        yield Project(f"{copies} copies", scratch / "copies", f"copy0/{views}")


def timed(job: Callable[..., object], *args: object) -> Run:
    began = time.perf_counter()
    job(*args)
    return Run(time.perf_counter() - began)


def commands(mro: list[object], project: Project) -> Timings:
    for command in COMMANDS:
        words = command.format(cls=f"{project.views}::UpdateView").split()
        yield f"`{command.format(cls='CLASS')}`", sorted(run([*mro, *words], project.root) for _ in range(3))[1]


def pages(mro: list[object], project: Project) -> Timings:
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())  # it keeps the address's token

    def get(path: str, body: Any = None) -> str:
        with browser.open(urllib.parse.urljoin(address, path), body) as response:
            return str(response.read().decode())

    began = time.perf_counter()
    with start([*mro, "serve", "--port", 0], project.root) as server:
        assert server.stdout
        address = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line.decode())))
        ready = time.perf_counter() - began
        yield "`serve`: the home page", timed(get, "")
        yield "`serve`: the search index", timed(get, "assets/classes.js")
        page = re.findall(r'href="(class/[^"#]+)', get(""))[0]
        yield "`serve`: a class", timed(get, page)
        yield "`serve`: the playground", timed(get, "playground/answer", b"code=A(B,C)+B(D,E)+C(E,F)")
        server.terminate()
        yield "`serve`: ready", Run(ready, peak_of(server))


def editor(mro: list[object], project: Project) -> Timings:
    def send(method: str, params: object, **more: object) -> None:
        assert server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()

    def receive(wanted: Callable[[dict[str, Any]], bool]) -> Any:
        assert server.stdout
        while True:
            length = int(server.stdout.readline().split(b":")[1])
            server.stdout.readline()
            if wanted(message := json.loads(server.stdout.read(length))):
                return message.get("result")

    def ask(method: str, params: object) -> Any:
        send(method, params, id=method)
        return receive(lambda message: message.get("id") == method)

    def edit(method: str, params: object) -> None:
        send(method, params)
        receive(lambda message: bool(message.get("params", {}).get("diagnostics")) and uri in message["params"]["uri"])

    def at(word: str) -> dict[str, Any]:
        before = text[: text.index(word) + len(word) - 1]
        position = {"line": before.count("\n"), "character": len(before.rpartition("\n")[2])}
        return {"textDocument": {"uri": uri}, "position": position, "range": {"start": position, "end": position}}

    path = project.root / project.views
    uri, text = path.as_uri(), path.read_text() + "class Broken(FormMixin, UpdateView): pass\n"
    with start([*mro, "lsp"], project.root) as server:
        ask("initialize", {"rootUri": project.root.as_uri(), "capabilities": {}})
        send("initialized", {})
        document = {"uri": uri, "languageId": "python", "version": 1, "text": text}
        yield "`lsp`: open to diagnostics", timed(edit, "textDocument/didOpen", {"textDocument": document})
        ask("textDocument/implementation", at("class FormMixin"))  # waits until the workspace has been read
        text = "\n" + text
        change = {"textDocument": {"uri": uri, "version": 2}, "contentChanges": [{"text": text}]}
        yield "`lsp`: keystroke to diagnostics", timed(edit, "textDocument/didChange", change)
        for request, word in (
            ("hover", "class UpdateView"),
            ("prepareTypeHierarchy", "class FormMixin"),
            ("definition", "super().get_context_data"),
            ("implementation", "class FormMixin"),
            ("codeAction", "class Broken(Form"),
        ):
            params = {**at(word), "context": {"diagnostics": []}}
            yield f"`lsp`: {request}", timed(ask, f"textDocument/{request}", params)


def cell(timing: Run) -> str:
    milliseconds = timing.seconds * 1e3
    memory = f" ({timing.peak_bytes / 1e6:,.0f} MB)" if timing.peak_bytes > 50e6 else ""
    return f"{milliseconds:,.{int(milliseconds < 10)}f}{memory}"


def main() -> None:
    parser = corpus.arguments(__doc__)
    parser.add_argument("--copies", type=int, default=0, help="add a project of this many copies of the corpus")
    args = parser.parse_args()
    mro = [args.mro, "--python", args.corpus]
    titles: list[str] = []
    rows: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        sizes = projects(Path(scratch).resolve(), args.corpus, args.packages, args.copies)
        for project in map(commit_and_edit, sizes):
            titles.append(project.title)
            timings = [*commands(mro, project), *pages(mro, project), *editor(mro, project)]
            if project.root.name != "copies":  # whose site would fill tens of gigabytes
                timings.append(("`site`", run([*mro, "site", "--output", f"{project.root}-site"], project.root)))
            for job, timing in timings:
                rows.setdefault(job, []).append(cell(timing))
    print("| milliseconds |", " | ".join(titles), "|\n|---" + "|--:" * len(titles) + "|")
    for job, cells in rows.items():
        print(f"| {job} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
