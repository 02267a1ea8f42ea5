"""Zip and tar files whose bytes depend on their content alone."""

from __future__ import annotations

import gzip
import io
import stat
import tarfile
import time
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

TIMESTAMP = 1_577_836_800  # 2020-01-01; a zip file can't hold a date before 1980


class Entry(NamedTuple):
    name: str
    content: bytes
    executable: bool = False

    @property
    def mode(self) -> int:
        return 0o755 if self.executable else 0o644


def write_zip(path: Path, entries: Iterable[Entry]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for entry in entries:
            info = zipfile.ZipInfo(entry.name, time.gmtime(TIMESTAMP)[:6])
            info.create_system = 3  # Unix, or the mode is ignored
            info.external_attr = (stat.S_IFREG | entry.mode) << 16  # pip wants the file type too
            archive.writestr(info, entry.content, zipfile.ZIP_DEFLATED)


def write_tar(path: Path, entries: Iterable[Entry]) -> None:
    with gzip.GzipFile(path, "wb", mtime=TIMESTAMP) as packed, tarfile.open(fileobj=packed, mode="w") as archive:
        for entry in entries:
            info = tarfile.TarInfo(entry.name)
            info.size, info.mode, info.mtime = len(entry.content), entry.mode, TIMESTAMP
            archive.addfile(info, io.BytesIO(entry.content))
