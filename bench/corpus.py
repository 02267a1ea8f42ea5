"""What the benchmarks share: their arguments, and where the corpus's packages are."""

import argparse
import shutil
from pathlib import Path

PACKAGES = (
    "celery django flask kombu matplotlib numpy pandas pydantic rest_framework scipy sklearn sqlalchemy sympy werkzeug"
)


def absolute(path: str) -> Path:
    return Path(path).resolve()


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("mro", type=absolute, help="the binary to measure")
    parser.add_argument("corpus", type=absolute, help="an environment, such as one made from bench/corpus.yml")
    parser.add_argument("--packages", nargs="+", default=PACKAGES.split(), help="the import names to measure on")
    return parser


def folder(corpus: Path, package: str) -> Path:
    for path in sorted(corpus.glob(f"lib/python3.*/site-packages/{package}"), reverse=True):
        return path.resolve()
    raise SystemExit(f"{package} is not installed in {corpus}")


def copy(corpus: Path, packages: list[str], project: Path) -> None:
    """Make a project of the source of some installed packages."""
    for package in (folder(corpus, name) for name in packages):
        for source in package.rglob("*.py*"):
            if source.suffix in (".py", ".pyi"):
                target = project / source.relative_to(package.parent)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, target)
    (project / "pyproject.toml").touch()
