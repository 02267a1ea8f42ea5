"""Build the playground as static files, for any web host. It runs mro in the browser, as WebAssembly."""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from targets import ROOT, Target, go, licences

BROWSER = Target("js", "wasm", ())
PACKAGE = "./cmd/playground"


def earlier_assets(folder: Path) -> list[Path]:
    """The files that an earlier build's page refers to. Exits if the folder holds anything but such a build."""
    if not folder.exists() or (folder.is_dir() and not any(folder.iterdir())):
        return []
    index = folder / "index.html"
    page = index.read_bytes() if index.is_file() else b""
    if b'class="playground" data-engine=' not in page:
        sys.exit(f"error: {folder} is neither empty nor an earlier playground; name another folder with --output")
    return [path for path in folder.glob("assets/*") if f'"assets/{path.name}"'.encode() in page]


def build(folder: Path) -> None:
    outdated = earlier_assets(folder)
    with tempfile.TemporaryDirectory() as scratch:
        program, notices = Path(scratch, "mro.wasm"), Path(scratch, "licences.txt")
        small = ["-gcflags=all=-l", "-ldflags=-s -w"]  # without inlining, the download is a seventh smaller
        go("build", "-trimpath", "-buildvcs=false", *small, "-o", str(program), PACKAGE, target=BROWSER)
        notices.write_bytes(b"\n".join(licences(BROWSER, PACKAGE).values()))
        runtime = Path(go("env", "GOROOT").strip(), "lib", "wasm", "wasm_exec.js")
        for path in outdated:
            path.unlink()
        go("run", PACKAGE, str(program), str(runtime), str(notices), str(folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    default = ROOT / "dist" / "playground"
    parser.add_argument("--output", type=Path, default=default, help="the folder to write (default: dist/playground)")
    folder: Path = parser.parse_args().output.resolve()
    build(folder)
    size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    print(f"{folder}: {size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
