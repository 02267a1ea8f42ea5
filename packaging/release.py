"""Build a wheel, a plain archive and a VS Code extension for each platform, the source distribution, and checksums.

Any machine with Go builds for every platform; without Node.js, the extension is left out. Each file includes the
licences of the code in it, and the same source and tools always give the same bytes.

To release, set VERSION in packaging/targets.py, which also has the wheels' tags. Then tag the commit with "v" and that
number, since `go install` takes its version from the tag.
"""

from __future__ import annotations

import argparse
import hashlib
import shutil
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

from archives import Entry, write_tar, write_zip
from backend import build_sdist, write_wheel
from targets import ROOT, TARGETS, VERSION, Target, compile_program, licences
from vsix import platforms, write_extensions

LC_BUILD_VERSION = 0x32


def check_macos_floor(target: Target, program: bytes) -> None:
    """Refuse to tag a wheel for a macOS that its binary doesn't run on, as after an upgrade of Go."""
    offset = 32  # past the Mach-O header
    while True:
        command, size, _, oldest = struct.unpack_from("<4I", program, offset)
        if command == LC_BUILD_VERSION:
            break
        offset += size
    if not target.tags[0].startswith(f"macosx_{oldest >> 16}_"):
        sys.exit(f"error: this Go builds for macOS {oldest >> 16} on, but targets.py says {target.tags[0]}")


def build(folder: Path, target: Target) -> Iterator[Path]:
    program, licence_files = compile_program(target), licences(target)
    if target.goos == "darwin":
        check_macos_floor(target, program)
    yield write_wheel(folder, target, program, licence_files)

    top = f"mro-{VERSION}-{target.name}"
    texts = {path.name: path.read_bytes() for path in ROOT.glob("README.md")} | licence_files
    entries = [Entry(f"{top}/{target.program}", program, executable=True)]
    entries += [Entry(f"{top}/{name}", content) for name, content in texts.items()]
    suffix, write = (".zip", write_zip) if target.goos == "windows" else (".tar.gz", write_tar)
    path = folder / (top + suffix)
    write(path, entries)
    yield path

    if shutil.which("npm"):
        yield from write_extensions(folder, target, platforms(target), program, licence_files)
    else:
        print(f"warning: no VS Code extension for {target.name}: `npm` is not on PATH", file=sys.stderr)


def main() -> None:
    by_name = {target.name: target for target in TARGETS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", action="append", choices=by_name, help="may be repeated (default: all)")
    parser.add_argument("--output", type=Path, default=ROOT / "dist", help="the folder to write to (default: dist)")
    arguments = parser.parse_args()

    folder: Path = arguments.output
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / build_sdist(str(folder))]
    print(paths[0])
    for name in arguments.target or by_name:
        for path in build(folder, by_name[name]):
            print(path, flush=True)
            paths.append(path)
    sums = "".join(f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in paths)
    (folder / "SHA256SUMS").write_bytes(sums.encode())


if __name__ == "__main__":
    main()
