"""Time mro beside ruff and ty, and print a Markdown table."""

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


def compare(job: str, ours: Sequence[object], theirs: Sequence[object], rounds: int, folder: Path) -> None:
    """Print the medians of runs in turn, after one of each that fills the disk cache."""
    turns = [(run(ours, folder), run(theirs, folder)) for _ in range(rounds + 1)][1:]
    mine, peer = (statistics.median(each.seconds for each in side) for side in zip(*turns))
    peak = statistics.median(each.peak_bytes for each, _ in turns)
    name = Path(str(theirs[0])).name
    print(f"| {job} | {mine * 1e3:,.1f} ms | {peak / 1e6:.0f} MB | {name}: {peer * 1e3:,.0f} ms | {peer / mine:.1f}x |")


def main() -> None:
    parser = corpus.arguments(__doc__)
    parser.add_argument("peers", type=corpus.absolute, help="an environment made from bench/peers.yml")
    parser.add_argument("--as-project", action="store_true", help="copy the packages out, as if they were your own")
    args = parser.parse_args()
    mro, tools = [args.mro, "--python", args.corpus], args.peers / "bin"
    ruff = [tools / "ruff", "check", "--isolated", "--no-cache", "--exit-zero", "-q", "--select", "PLE0241"]

    print("| job | mro | its memory | peer | mro's speed |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        paths = [corpus.folder(args.corpus, package) for package in args.packages]
        if args.as_project:
            corpus.copy(args.corpus, args.packages, folder)
            paths = [folder]
        for job in ("list", "check"):
            compare(f"`{job}`", [*mro, job, "--format", "jsonl", *paths], [*ruff, *paths], 7, folder)
        if "django" in args.packages:
            (folder / "query.py").write_text(QUERY)
            ty = [tools / "ty", "check", "--python", args.corpus, "query.py"]
            compare("`show`", [*mro, "show", "django.views.generic.UpdateView"], ty, 30, folder)


if __name__ == "__main__":
    main()
