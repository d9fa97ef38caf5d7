"""Check that xlfuncs and its tests install on Windows and macOS with no compiler. It needs uv."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
OLDEST, NEWEST = "3.11", "3.15"
PYTHONS = {
    "x86_64-pc-windows-msvc": (OLDEST, "3.14", NEWEST),
    "i686-pc-windows-msvc": (OLDEST, NEWEST),
    "aarch64-pc-windows-msvc": (OLDEST, "3.14"),  # python-calamine has no wheel for 3.15 there
    "x86_64-apple-darwin": (OLDEST, NEWEST),
    "aarch64-apple-darwin": (OLDEST, NEWEST),
}
# Where the GitHub workflow installs the tests' own dependencies too.
TESTED_ON = ("x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-manylinux_2_28")
TESTED_WITH = ("3.12", "3.14")


def fault(platform: str, python: str, options: tuple[str, ...]) -> str:
    """What uv says if some dependency has no wheel there."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", str(PROJECT)]
    target = ["--python-platform", platform, "--python-version", python, *options]
    done = subprocess.run(
        [*command, *target, "--only-binary", ":all:"], capture_output=True, text=True, check=False
    )
    return f"uv failed: {done.stderr.strip()}" if done.returncode else ""


def main() -> None:
    targets: list[tuple[str, str, tuple[str, ...]]] = [
        *((platform, python, ()) for platform, pythons in PYTHONS.items() for python in pythons),
        *(
            (platform, python, ("--extra=test",))
            for platform in TESTED_ON
            for python in TESTED_WITH
        ),
    ]
    with ThreadPoolExecutor(len(targets)) as threads:
        faults = list(threads.map(lambda target: fault(*target), targets))
    for (platform, python, options), found in zip(targets, faults, strict=True):
        print(f"{platform}, Python {python}", *options, "-", found or "wheels for everything")
    sys.exit(any(faults))


if __name__ == "__main__":
    main()
