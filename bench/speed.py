"""Time mro beside ruff, ty and pylint, and print a Markdown table."""

import statistics
import tempfile
from collections.abc import Sequence
from pathlib import Path

import corpus
from timing import run

QUERY = """\
from ty_extensions import reveal_mro
from django.views.generic import UpdateView
reveal_mro(UpdateView)
"""
MRO_RULES = "inconsistent-mro,duplicate-bases,inherit-non-class"


def compare(job: str, ours: Sequence[object], theirs: Sequence[object], rounds: int, folder: Path) -> None:
    """Print the median times, after a first run of each that fills the disk cache."""
    runs = [[run(command, folder) for _ in range(rounds + 1)][1:] for command in (ours, theirs)]
    mine, peer = (statistics.median(each.seconds for each in side) for side in runs)
    peak = max(each.peak_bytes for each in runs[0])
    name = Path(str(theirs[0])).name
    print(
        f"| {job} | {mine * 1e3:,.1f} ms | {peak / 1e6:.0f} MB | {name} | {peer * 1e3:,.0f} ms | {peer / mine:.1f}x |"
    )


def main() -> None:
    parser = corpus.arguments(__doc__)
    parser.add_argument("peers", type=corpus.absolute, help="an environment made from bench/peers.yml")
    args = parser.parse_args()
    paths = [corpus.folder(args.corpus, package) for package in args.packages]
    views = corpus.folder(args.corpus, "django") / "views"
    mro, tools = [args.mro, "--python", args.corpus], args.peers / "bin"
    ruff = [tools / "ruff", "check", "--isolated", "--no-cache", "--exit-zero", "-q", "--select", "PLE0241", *paths]
    ty = [tools / "ty", "check", "--python", args.corpus, "query.py"]
    pylint = [tools / "pylint", "--exit-zero", "--persistent=n", "--disable=all", f"--enable={MRO_RULES}", views]

    print("| job | mro | peak memory | peer | its time | ratio |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "query.py").write_text(QUERY)
        compare("`show` Django's `UpdateView`", [*mro, "show", "django.views.generic.UpdateView"], ty, 30, folder)
        compare("`list` the corpus", [*mro, "list", "--format", "jsonl", *paths], ruff, 7, folder)
        compare("`check` the corpus", [*mro, "check", "--format", "jsonl", *paths], ruff, 7, folder)
        compare("`check` `django/views`", [*mro, "check", views], pylint, 3, folder)


if __name__ == "__main__":
    main()
