"""Build the web app as a static site, in which Pyodide runs xlfuncs in the visitor's browser."""

import gzip
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
from packaging.requirements import Requirement

from xlfuncs.templates.catalog import BUILT
from xlfuncs.web.site import POLICY, site_files

ROOT = Path(__file__).resolve().parents[1]
PYODIDE = "314.0.8"
# What that Pyodide is, in pip's terms.
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
# These need a wheel that was built for it. Compiled code in any other is only a speed-up.
_COMPILED = ("numpy", "python-calamine")
_PYODIDE_FILES = (
    *("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"),
    *("pyodide-lock.json", "python_stdlib.zip"),
)
_UNUSED_FOLDERS = {"tests", "testing", "f2py", "include"}
_UNUSED_ENDINGS = ("/", ".pyi", ".a", ".pxd", ".c", ".h")
# Of the built files, the jobs need only the empty tracker.
_UNUSED_WORKBOOKS = [each.file_name for name, each in BUILT.items() if name != "bankroll"]
_MARK = "engine.json"  # by which a folder is known to hold an earlier build


def _wheels(folder: Path, command: str, *arguments: str) -> list[Path]:
    into = "--dest" if command == "download" else "--wheel-dir"
    pip = [sys.executable, "-m", "pip", command, "--quiet", into, str(folder)]
    subprocess.run([*pip, *arguments], check=True)
    return sorted(folder.glob("*.whl"))


def requirements() -> list[Requirement]:
    """Those of pyproject.toml whose markers hold in a browser."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    browser = {"sys_platform": "emscripten", "platform_machine": "wasm32"}
    needed = map(Requirement, project["dependencies"])
    return [each for each in needed if not each.marker or each.marker.evaluate(browser)]


def _files_in(wheels: Iterable[Path], *also_unused: str) -> Iterator[tuple[str, bytes]]:
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            for name in archive.namelist():
                is_unused = name.endswith((*_UNUSED_ENDINGS, *also_unused))
                if not is_unused and _UNUSED_FOLDERS.isdisjoint(name.split("/")):
                    yield name, archive.read(name)


def _packages(work: Path) -> bytes:
    """Our wheel and all that it needs, as one archive of a site-packages folder.

    With xz it is 2 MB smaller than a zip, whether or not the host compresses what it sends.
    """
    needed = {each.name: f"{each.name}{each.specifier}" for each in requirements()}
    compiled = [needed.pop(name) for name in _COMPILED]
    binary = "--only-binary=:all:"
    files = [
        *_files_in(_wheels(work / "compiled", "download", binary, *_PLATFORM, *compiled)),
        *_files_in(_wheels(work / "pure", "download", binary, *needed.values()), ".so", ".pyd"),
        *_files_in(_wheels(work / "own", "wheel", "--no-deps", str(ROOT)), *_UNUSED_WORKBOOKS),
    ]
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w:xz") as archive:
        for name, file in files:
            member = tarfile.TarInfo(name)
            member.size = len(file)
            archive.addfile(member, io.BytesIO(file))
    return content.getvalue()


def _pyodide(work: Path) -> dict[str, bytes]:
    npm = shutil.which("npm")
    if not npm:
        raise click.ClickException("npm is needed to fetch Pyodide; install Node.js")
    command = [npm, "pack", "--silent", f"pyodide@{PYODIDE}"]
    packed = subprocess.run(command, cwd=work, check=True, capture_output=True, text=True)
    with tarfile.open(work / packed.stdout.strip()) as archive:
        members = {name: archive.extractfile(f"package/{name}") for name in _PYODIDE_FILES}
        return {f"pyodide-{PYODIDE}/{name}": file.read() for name, file in members.items() if file}


def _digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def build() -> dict[str, bytes]:
    """Every file of the site, by its name."""
    with tempfile.TemporaryDirectory() as work:
        engine, packages = _pyodide(Path(work)), _packages(Path(work))
    packages_name = f"packages-{_digest([packages])}.tar.xz"
    engine[packages_name] = packages

    page = site_files(runs_in_browser=True)
    page[_MARK] = json.dumps(
        {
            "pyodide": f"pyodide-{PYODIDE}/pyodide.mjs",
            "packages": packages_name,
            "sizes": {name: len(content) for name, content in engine.items()},
        }
    ).encode()
    edition = _digest(page.values())
    service_worker = page.pop("offline.js").decode()
    facts = {"edition": edition, "page": list(page), "engine": list(engine), "policy": POLICY}
    page["offline.js"] = service_worker.replace('"SITE"', json.dumps(json.dumps(facts))).encode()
    return page | engine


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="build/site")
def main(folder: Path) -> None:
    """Write the site into FOLDER, which any web server can then serve."""
    is_earlier_build = (folder / _MARK).exists()
    if not is_earlier_build and folder.exists() and any(folder.iterdir()):
        raise click.ClickException(f"{folder} holds other files; name an empty folder")
    files = build()
    if is_earlier_build:
        for old in folder.glob("packages-*"):
            old.unlink()
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    sent = sum(len(gzip.compress(content, 6)) for content in files.values())
    click.echo(f"Wrote {folder}: {sent / 1e6:.1f} MB compressed")


if __name__ == "__main__":
    main()
