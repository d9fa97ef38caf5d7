"""From the names, folders and wildcards that the user gave to the files that are meant."""

import glob
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from xlfuncs.disk.outputs import is_backup
from xlfuncs.errors import Location, XlfuncsError
from xlfuncs.files import identity, typed_path
from xlfuncs.formats.load import WORKBOOK_SUFFIXES
from xlfuncs.formats.save import FILLED_MARK, is_filled_copy

TABLE_SUFFIXES = (*WORKBOOK_SUFFIXES, ".csv", ".tsv")


def file_named(value: object) -> Path | None:
    """The file that a setting such as --payouts names, unless its value is typed out."""
    if not isinstance(value, str):
        return Path(value) if isinstance(value, os.PathLike) else None
    has_suffix = re.search(r"[^\s.]\.(?:md|[A-Za-z]{3,8})$", value)
    has_word = re.search(r"[^\W\d]{4}", value)
    is_a_name = has_word and (os.path.isfile(value) or not re.search(r"\d", value))  # noqa: PTH113
    return typed_path(value) if has_suffix or is_a_name else None


def _matches(argument: str, suffixes: Sequence[str], subfolders: bool) -> list[Path]:
    path = typed_path(argument)
    # os.path, since pathlib raises on Windows for a name that holds a wildcard.
    if os.path.isdir(path):  # noqa: PTH112
        pattern = Path(glob.escape(str(path)), "**/*" if subfolders else "*")
        found = glob.glob(str(pattern), recursive=True)  # noqa: PTH207
    elif not os.path.exists(path) and set(argument) & set("*?["):  # noqa: PTH110
        found = glob.glob(str(path), recursive=True)  # noqa: PTH207
    else:
        return [path]
    tables = [
        match
        for match in sorted(map(Path, found))
        if match.is_file()
        and not match.name.startswith("~$")
        and not is_backup(match)
        and (match.suffix.lower() in suffixes or match.suffix == path.suffix != "")
        and (not is_filled_copy(match) or FILLED_MARK in path.name.lower())
    ]
    if not tables:
        raise XlfuncsError.at(
            Location.of(argument), "it matches no file that can be read; check the name"
        )
    return tables


def expand(
    arguments: Iterable[str],
    skip: Iterable[Path] = (),
    *,
    suffixes: Sequence[str] = TABLE_SUFFIXES,
    subfolders: bool = False,
) -> list[Path | XlfuncsError]:
    """Each file once, with an error in place of an argument that matches none.

    A folder or a wildcard stands for its files with these suffixes.
    """
    found: list[Path | XlfuncsError] = []
    seen = set(map(identity, skip))
    for argument in arguments:
        try:
            matches = _matches(argument, suffixes, subfolders)
        except XlfuncsError as error:
            found.append(error)
            continue
        for path in matches:
            if identity(path) not in seen:
                seen.add(identity(path))
                found.append(path)
    # A shell expands wildcards before we see them, lock files and earlier outputs included.
    stems = {
        identity(p.with_name(p.stem + FILLED_MARK)) for p in found if isinstance(p, Path) and p.name
    }

    def is_by_product(path: Path) -> bool:
        is_filled_twin = identity(path.parent / path.stem) in stems
        return is_filled_twin or is_backup(path) or path.name.startswith("~$")

    wanted = [item for item in found if not (isinstance(item, Path) and is_by_product(item))]
    return wanted or found
