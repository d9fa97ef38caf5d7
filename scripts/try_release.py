"""Install xlfuncs in a fresh environment outside the checkout, and run each command there.

Give a source that pip accepts, such as git+file:///path/to/checkout. The default builds a wheel.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from environment import PROGRAMS, ROOT

# Beside the README's own commands: arguments, and something that the output must hold.
_TRIALS = (
    ("new deal --language pt", "deal-sheet-pt.xlsx"),
    ("new addin", "xlfuncs.xlam"),
    ("new example-league", "example-league.xlsx"),
    ("fill example-league.xlsx", "example-league.icm.xlsx"),
    ("fill --check example-league.icm.xlsx", "up to date"),
    ("league season.csv -o standings.xlsx", "-150.00"),
    ("league season.csv --live --language pt -o liga.xlsx", "liga.xlsx"),
    ("bankroll report tracker.xlsx", "608.50"),
    ("formula ICM_VALUE A2:A5 B2 C2:C4", "LET("),
)
_LIBREOFFICE_TRIALS = (
    ("install libreoffice", "310.14"),
    ("doctor", "No faults found"),
    ("uninstall libreoffice", "LibreOffice"),
)


def _readme_trials() -> list[tuple[str, str]]:
    """Each command that the README shows, and the start of the last line of its output."""
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    trials = []
    for arguments, shown in re.findall(r"^\$ xlfuncs (.*)\n([^$`]*)", readme, re.MULTILINE):
        last_line = shown.strip(".\n").splitlines()[-1]
        trials.append((arguments, last_line.partition("...")[0]))
    return trials


def _install(folder: Path, source: str | None) -> Path:
    venv.create(folder / "environment", with_pip=True, symlinks=os.name != "nt")
    programs = folder / "environment" / PROGRAMS.name
    pip = [str(programs / "python"), "-m", "pip", "--quiet"]
    if source is None:
        subprocess.run([*pip, "wheel", "--no-deps", "-w", str(folder), str(ROOT)], check=True)
        source = str(next(folder.glob("*.whl")))
    subprocess.run([*pip, "install", source], check=True)
    return programs / "xlfuncs"


def _serves_the_app(command: Path, folder: Path) -> bool:
    """Whether `xlfuncs web` shows its page and answers it, with all that it needs installed."""
    call = {"tool": "league", "view": "standings", "language": "pt", "text": "1. Ana\n2. Ben"}
    call |= dict.fromkeys(("files", "fields", "taps", "memory", "isNewInput", "download"), "")
    arguments = [str(command), "web", "--port", "0", "--no-browser"]
    with subprocess.Popen(arguments, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            fetch = build_opener(ProxyHandler({})).open
            headers = {"Content-Type": "application/json"}
            reply = fetch(Request(f"{address}call", json.dumps(call).encode(), headers)).read()
            return b"app.js" in fetch(address).read() and b"Jogador" in reply
        finally:
            server.terminate()


def main(source: str | None) -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = _install(folder, source)
        shutil.copytree(ROOT / "tests" / "data" / "samples", folder, dirs_exist_ok=True)
        # LibreOffice gets folders of its own, so that nothing stays installed.
        environment = os.environ | {
            "UserInstallation": (folder / "profile").as_uri(),
            "UNO_SHARED_PACKAGES_CACHE": (folder / "extensions").as_uri(),
        }
        with_calc = shutil.which("soffice") or os.environ.get("CI") == "true"
        trials = (*_readme_trials(), *_TRIALS, *(_LIBREOFFICE_TRIALS if with_calc else ()))
        for arguments, expected in trials:
            done = subprocess.run(
                [command, *arguments.split()],
                cwd=folder,
                env=environment,
                capture_output=True,
                text=True,
            )
            if done.returncode or " ".join(expected.split()) not in " ".join(done.stdout.split()):
                print(f"failed: xlfuncs {arguments}\n{done.stdout}{done.stderr}")
                return 1
            print(f"ok: xlfuncs {arguments}")
        if not _serves_the_app(command, folder):
            print("failed: xlfuncs web")
            return 1
        print("ok: xlfuncs web")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1] if len(sys.argv) > 1 else None))
