"""Run mro verify on each package of an environment, and print a Markdown table. This imports the packages."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import corpus

# Django's modules can't be imported until it has settings.
SETUP = """\
import importlib.util
if importlib.util.find_spec("django"):
    import django
    from django.conf import settings
    apps = "admin admindocs auth contenttypes flatpages messages redirects sessions sitemaps sites staticfiles"
    settings.configure(SECRET_KEY="x", INSTALLED_APPS=["django.contrib." + app for app in apps.split()])
    django.setup()
"""
SKIPPED = ("test", "tests", "testing", "conftest.py", "benchmarks", "scripts")
COMPARED = ("agreed", "confirmed", "corrected", "disagreed")


def verdicts(mro: Path, environment: Path, package: str) -> Counter[str]:
    command = [str(mro), "verify", "--format", "jsonl", "--python", str(environment), "--setup", SETUP]
    command += [f"--exclude={pattern}" for pattern in SKIPPED]
    result = subprocess.run([*command, corpus.folder(environment, package)], capture_output=True, check=False)
    if result.returncode not in (0, 1):
        raise SystemExit(f"{package}: {result.stderr.decode()}")
    return Counter(json.loads(line)["verdict"] for line in result.stdout.splitlines())


def row(name: str, count: Counter[str]) -> str:
    total = sum(count[verdict] for verdict in COMPARED)
    right = (count["agreed"] + count["confirmed"]) / total
    return f"| {name} | {total:,} | {right:.2%} | {count['confirmed'] / total:.2%} | {count['disagreed']} |"


def main() -> None:
    args = corpus.arguments(__doc__).parse_args()
    print("| package | classes | right | right but `partial` | wrong while sure |\n|---|---|---|---|---|")
    total: Counter[str] = Counter()
    for package in args.packages:
        count = verdicts(args.mro, args.corpus, package)
        print(row(package, count), flush=True)
        total += count
    print(row("all", total))


if __name__ == "__main__":
    main()
