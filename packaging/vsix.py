"""Build the VS Code extension for this machine, with mro inside it. It needs Go and npm."""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from archives import Entry, write_zip
from targets import ROOT, VERSION, Target, compile_program, licences, native

EXTENSION = ROOT / "editors" / "vscode"
NPM_INSTALL = ("npm", "ci", "--prefer-offline", "--no-audit", "--no-fund")


def platforms(target: Target) -> list[str]:
    """VS Code's names for a target. It tells Alpine from other Linux, though our static binary runs on both."""
    systems = {"linux": ["linux", "alpine"], "windows": ["win32"]}.get(target.goos, [target.goos])
    machine = "x64" if target.goarch == "amd64" else target.goarch
    return [f"{system}-{machine}" for system in systems]


def run(folder: Path, command: str, *arguments: str) -> None:
    program = shutil.which(command)
    if program is None:
        sys.exit(f"error: the VS Code extension needs Node.js 20 or later to build, and `{command}` is not on PATH.")
    done = subprocess.run([program, *arguments], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\nerror: `{command}` failed; its message is above.")


def stage(folder: Path, files: dict[str, bytes]) -> None:
    """Lay out the extension as it is installed: its source, its version, its dependencies, and some more files."""
    shutil.copytree(EXTENSION, folder, ignore=shutil.ignore_patterns("node_modules", "testdata"))
    manifest = json.loads((EXTENSION / "package.json").read_bytes()) | {"version": VERSION}
    for name, content in {**files, "package.json": json.dumps(manifest, indent=2).encode()}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    run(folder, *NPM_INSTALL, "--omit=dev")


def write_extensions(
    folder: Path, target: Target, names: list[str], program: bytes, licence_files: dict[str, bytes]
) -> Iterator[Path]:
    """Write a .vsix for each of some names that VS Code has for the target."""
    vsce = EXTENSION / "node_modules" / "@vscode" / "vsce" / "vsce"
    if not vsce.exists():
        run(EXTENSION, *NPM_INSTALL, "--include=dev")
    binary = f"bin/{target.program}"
    with tempfile.TemporaryDirectory() as scratch:
        source, packed = Path(scratch, "extension"), Path(scratch, "packed.vsix")
        stage(source, {binary: program, **licence_files})
        for name in names:
            run(source, "node", str(vsce), "package", "--target", name, "--out", str(packed))
            # vsce takes times and modes from the disk, and Windows has no mode that says "executable".
            with zipfile.ZipFile(packed) as archive:
                files = sorted(archive.namelist())
                entries = [Entry(file, archive.read(file), executable=file == f"extension/{binary}") for file in files]
            path = folder / f"mro-{VERSION}-{name}.vsix"
            write_zip(path, entries)
            yield path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=ROOT / "dist", help="the folder to write to (default: dist)")
    folder: Path = parser.parse_args().output
    folder.mkdir(parents=True, exist_ok=True)
    target = native()
    name = platforms(target)[-1 if Path("/etc/alpine-release").exists() else 0]  # VS Code decides likewise
    print(*write_extensions(folder, target, [name], compile_program(target), licences(target)))


if __name__ == "__main__":
    main()
