"""The platforms that mro is built for, and the files that a build for one of them gives."""

from __future__ import annotations

import platform
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import NamedTuple

from toolchain import find_go

VERSION = "0.1.0"  # the only place that has it; the linker writes it into the binary
ROOT = Path(__file__).resolve().parent.parent
NOTICE_FILES = ("LICENSE", "LICENCE", "UNLICENSE", "COPYING", "NOTICE")


class Target(NamedTuple):
    goos: str
    goarch: str
    tags: tuple[str, ...]  # the platform tags of its wheel

    @property
    def name(self) -> str:
        return f"{self.goos}-{self.goarch}"

    @property
    def program(self) -> str:
        return "mro.exe" if self.goos == "windows" else "mro"


def linux_tags(machine: str) -> tuple[str, ...]:
    """The binary is static, so one wheel serves both glibc and musl."""
    return (f"manylinux2014_{machine}", f"manylinux_2_17_{machine}", f"musllinux_1_1_{machine}")


# macOS 12 is the oldest that Go 1.26 supports. The release checks this against each binary.
TARGETS = (
    Target("linux", "amd64", linux_tags("x86_64")),
    Target("linux", "arm64", linux_tags("aarch64")),
    Target("darwin", "amd64", ("macosx_12_0_x86_64",)),
    Target("darwin", "arm64", ("macosx_12_0_arm64",)),
    Target("windows", "amd64", ("win_amd64",)),
    Target("windows", "arm64", ("win_arm64",)),
)


def native() -> Target:
    """The target whose wheel this interpreter accepts; elsewhere, whatever Go builds here."""
    tag = sysconfig.get_platform().replace("-", "_").replace(".", "_")
    system = "windows" if sys.platform == "win32" else sys.platform
    machine = platform.machine() if system == "darwin" else tag.partition("_")[2]  # macOS says "universal2"
    for target in TARGETS:
        if target.goos == system and target.tags[0].endswith(f"_{machine}"):
            return target
    goos, goarch = go("env", "GOHOSTOS", "GOHOSTARCH").split()
    return Target(goos, goarch, (tag,))


def go(*arguments: str, target: Target | None = None) -> str:
    program, variables = find_go(ROOT)
    if target:
        variables = {**variables, "GOOS": target.goos, "GOARCH": target.goarch, "GOAMD64": "v1", "GOARM64": "v8.0"}
    done = subprocess.run([program, *arguments], cwd=ROOT, env=variables, stdout=subprocess.PIPE, encoding="utf-8")
    if done.returncode:
        sys.exit(f"error: `go {arguments[0]}` failed; its message is above.")
    return done.stdout


def compile_program(target: Target) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, target.program)
        link = f"-ldflags=-s -w -X github.com/mro/mro/internal/cli.version={VERSION}"
        go("build", "-trimpath", "-buildvcs=false", link, "-o", str(output), "./cmd/mro", target=target)
        return output.read_bytes()


def licences(target: Target, package: str = "./cmd/mro") -> dict[str, bytes]:
    """Our licence, and the notices of the code that is linked into the binary, by file name."""
    template = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
    modules = set(go("list", "-deps", "-f", template, package, target=target).splitlines()) - {""}
    notices = []
    for module in ["Go " + go("env", "GOROOT").strip(), *sorted(modules)]:
        name, _, folder = module.partition(" ")
        for path in sorted(Path(folder).iterdir()):
            if path.is_file() and path.name.upper().startswith(NOTICE_FILES):
                notices.append(f"==== {name}: {path.name} ====\n\n".encode() + path.read_bytes())
    return {"LICENSE": (ROOT / "LICENSE").read_bytes(), "THIRD-PARTY-NOTICES": b"\n".join(notices)}
