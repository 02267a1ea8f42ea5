"""Finds a Go that can build mro: the one on PATH, or else one from the Go module proxy.

Go's releases are modules too (https://go.dev/doc/toolchain), so whoever can fetch mro's dependencies can fetch Go.
"""

from __future__ import annotations

import atexit
import base64
import functools
import hashlib
import http.client
import io
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.parse
import urllib.request
import zipfile
from pathlib import Path

MODULE = "golang.org/toolchain"
RELEASE = "go1.26.8"  # with a new one, copy each "Sum" of `go mod download -json MODULE@VERSION` to toolchain.sum
OFFICIAL_PROXY = "https://proxy.golang.org"
GOARCH = {"x86_64": "amd64", "aarch64": "arm64", "i386": "386", "i686": "386", "armv6l": "arm", "armv7l": "arm"}


@functools.cache
def find_go(module: Path) -> tuple[str, dict[str, str]]:
    """A go command that can build the module in this folder, and the variables to run it with."""
    variables = {**os.environ, "CGO_ENABLED": "0", "GOWORK": "off"}
    program = shutil.which("go")
    # From 1.21, Go switches to a newer release by itself, unless GOTOOLCHAIN forbids it.
    if (
        program
        and not subprocess.run([program, "list", "-m"], cwd=module, env=variables, capture_output=True).returncode
    ):
        return program, variables
    folder = tempfile.mkdtemp(prefix="mro-go-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    version = f"v0.0.1-{RELEASE}.{host()}"
    unpack(download(version), folder)
    root = Path(folder, f"{MODULE}@{version}")
    return str(root / "bin" / "go"), {**variables, "GOROOT": str(root), "GOTOOLCHAIN": "local"}


def host() -> str:
    machine = platform.machine().lower()
    return f"{platform.system().lower()}-{GOARCH.get(machine, machine)}"


def proxies() -> list[str]:
    """The addresses in GOPROXY, which may have been set with `go env -w`."""
    setting = os.environ.get("GOPROXY")
    if not setting and (program := shutil.which("go")):
        asked = subprocess.run([program, "env", "GOPROXY"], cwd=os.sep, capture_output=True, encoding="utf-8")
        setting = asked.stdout.strip()
    addresses = []
    for entry in re.findall(r"[^,|\s]+", setting or OFFICIAL_PROXY):
        if entry in ("direct", "off"):
            break
        addresses.append((entry if "://" in entry else f"https://{entry}").rstrip("/"))
    return addresses


def download(version: str) -> zipfile.ZipFile:
    lines = Path(__file__).with_suffix(".sum").read_text(encoding="utf-8").splitlines()
    pinned = {name: digest for _, name, digest in map(str.split, lines)}.get(version)
    failures = []
    for proxy in proxies():
        request = request_for(f"{proxy}/{MODULE}/@v/{version}.zip")
        try:
            if not pinned and proxy != OFFICIAL_PROXY:
                raise ValueError(f"toolchain.sum has no hash for {host()}, so only {OFFICIAL_PROXY} is trusted")
            print(f"downloading {request.full_url}", file=sys.stderr)
            with urllib.request.urlopen(request, timeout=60) as response:
                archive = zipfile.ZipFile(io.BytesIO(response.read()))
            if pinned and module_hash(archive) != pinned:
                raise ValueError("its hash isn't the one in toolchain.sum")
            return archive
        except (OSError, ValueError, http.client.HTTPException, zipfile.BadZipFile) as error:
            failures.append(f"{request.full_url}: {error}")
    sys.exit(
        "error: building mro needs Go 1.26 or later. There is none on PATH, and none could be downloaded:\n  "
        + "\n  ".join(failures or ["GOPROXY names no proxy"])
        + "\nInstall Go (https://go.dev/doc/install), or install a built wheel of mro, which needs no Go."
    )


def request_for(url: str) -> urllib.request.Request:
    """Go allows a user and a password in a proxy's address. urllib takes them only as a header."""
    parts = urllib.parse.urlsplit(url)
    login, _, address = parts.netloc.rpartition("@")
    request = urllib.request.Request(parts._replace(netloc=address).geturl())
    if login:
        token = base64.b64encode(urllib.parse.unquote_to_bytes(login if ":" in login else f"{login}:")).decode()
        request.add_unredirected_header("Authorization", f"Basic {token}")
    return request


def module_hash(archive: zipfile.ZipFile) -> str:
    """The hash that go.sum has for a module: that of a listing of its files' hashes."""
    listing = "".join(
        f"{hashlib.sha256(archive.read(name)).hexdigest()}  {name}\n" for name in sorted(archive.namelist())
    )
    return "h1:" + base64.b64encode(hashlib.sha256(listing.encode()).digest()).decode()


def unpack(archive: zipfile.ZipFile, folder: str) -> None:
    """A module has no file modes, and no go.mod below its top, so both are put back, as the go command does."""
    for name in archive.namelist():
        path = Path(archive.extract(name, folder))
        path.chmod(0o700)
        if path.name == "_go.mod":
            path.rename(path.with_name("go.mod"))
