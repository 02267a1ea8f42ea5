"""The build backend (PEP 517). It needs only the standard library and Go, so it works with no package index.

The metadata is here and not in pyproject.toml, which Python 3.9 and 3.10 have no means to read.
"""

from __future__ import annotations

import base64
import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from archives import Entry, write_tar, write_zip
from targets import ROOT, VERSION, Target, compile_program, licences, native

SOURCES = ("LICENSE", "*.md", "go.mod", "go.sum", "pyproject.toml")
SOURCE_FOLDERS = ("c3", "cmd", "docs", "editors", "examples", "internal", "packaging")


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    target = native()
    return write_wheel(Path(wheel_directory), target, compile_program(target), licences(target)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    top = f"mro-{VERSION}"
    entries = [Entry(f"{top}/{file.relative_to(ROOT).as_posix()}", file.read_bytes()) for file in source_files()]
    path = Path(sdist_directory, f"{top}.tar.gz")
    write_tar(path, [Entry(f"{top}/PKG-INFO", metadata(["LICENSE"])), *entries])
    return path.name


def source_files() -> Iterator[Path]:
    yield from (path for pattern in SOURCES for path in sorted(ROOT.glob(pattern)))
    for top in SOURCE_FOLDERS:
        for folder, folders, files in os.walk(ROOT / top):
            folders[:] = sorted(name for name in folders if not name.startswith((".", "__pycache__", "node_modules")))
            yield from (Path(folder, name) for name in sorted(files))


def metadata(licence_files: Iterable[str]) -> bytes:
    lines = [
        "Metadata-Version: 2.4",
        "Name: mro",
        f"Version: {VERSION}",
        "Summary: Compute, explain and check Python's method resolution order, without running the code",
        "Keywords: mro,c3,inheritance,linter,static-analysis",
        "Project-URL: Source, https://github.com/mro/mro",
        "License-Expression: MIT",
        *(f"License-File: {name}" for name in licence_files),
        "Classifier: Environment :: Console",
        "Classifier: Programming Language :: Go",
        "Classifier: Programming Language :: Python :: 3",
        "Classifier: Topic :: Software Development :: Quality Assurance",
        "Requires-Python: >=3.9",
        "Description-Content-Type: text/markdown",
        "",
        *(path.read_text(encoding="utf-8") for path in ROOT.glob("README.md")),
    ]
    return "\n".join(lines).encode()


def write_wheel(folder: Path, target: Target, program: bytes, licence_files: dict[str, bytes]) -> Path:
    """The binary is itself the script: a Python launcher would take longer to start than a query takes."""
    stem = f"mro-{VERSION}"
    info = f"{stem}.dist-info"
    wheel = "Wheel-Version: 1.0\nGenerator: mro\nRoot-Is-Purelib: false\n"
    wheel += "".join(f"Tag: py3-none-{tag}\n" for tag in target.tags)
    entries = [
        Entry(f"{stem}.data/scripts/{target.program}", program, executable=True),
        *(Entry(f"{info}/licenses/{name}", content) for name, content in licence_files.items()),
        Entry(f"{info}/METADATA", metadata(licence_files)),
        Entry(f"{info}/WHEEL", wheel.encode()),
    ]
    record = "".join(map(record_line, entries)) + f"{info}/RECORD,,\n"
    path = folder / f"{stem}-py3-none-{'.'.join(target.tags)}.whl"
    write_zip(path, [*entries, Entry(f"{info}/RECORD", record.encode())])
    return path


def record_line(entry: Entry) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(entry.content).digest()).rstrip(b"=").decode()
    return f"{entry.name},sha256={digest},{len(entry.content)}\n"
