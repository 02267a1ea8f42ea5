"""Time every command and page on several sizes of project, and print a Markdown table."""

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
            timings = [*commands(mro, project), *pages(mro, project)]
            if project.root.name != "copies":  # whose site would fill tens of gigabytes
                timings.append(("`site`", run([*mro, "site", "--output", f"{project.root}-site"], project.root)))
            for job, timing in timings:
                rows.setdefault(job, []).append(cell(timing))
    print("| milliseconds |", " | ".join(titles), "|\n|---" + "|--:" * len(titles) + "|")
    for job, cells in rows.items():
        print(f"| {job} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
