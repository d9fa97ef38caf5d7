"""Writing a new file: a copy of a built workbook, or the Excel add-in."""

import os
from collections.abc import Sequence
from pathlib import Path

from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.files import read_bytes, replacing, typed_path
from xlfuncs.templates.catalog import TEMPLATES

# Any other ending is part of the name, as in "game 3.5.2026".
_FILE_TYPES = {".xlsx", ".xlam", ".xls", ".xlsm", ".xlsb", ".ods", ".csv", ".numbers", ".pdf"}


def write_template(name: str, destination: str = ".", language: str = "en") -> Path:
    """Copy a workbook to a new file, or into a folder under its usual name."""
    _refuse_untranslated(name, language, TEMPLATES[name].translations)
    template = TEMPLATES[name].in_language(language)
    path = _file_for(destination, template.file_name)
    if not template.path.is_file():
        raise XlfuncsError(f"{template.path}: this workbook is missing; install xlfuncs again")
    _write_new(path, read_bytes(template.path))
    return path


def write_add_in(destination: str = ".", language: str = "en") -> tuple[Path, list[str]]:
    """Write the add-in for the running Python. Returns its path, and what to do with it."""
    from xlfuncs.hosts.excel import add_in

    _refuse_untranslated("addin", language, ())
    path = _file_for(destination, add_in.FILE_NAME)
    _write_new(path, add_in.build())
    return path, add_in.advice()


def _refuse_untranslated(name: str, language: str, translations: Sequence[str]) -> None:
    if language == "en" or language in translations:
        return
    translated = [other for other, each in TEMPLATES.items() if language in each.translations]
    raise XlfuncsError.at(
        Setting("language", language),
        f"only {' and '.join(translated)} come in this language; leave it out for {name}",
    )


def _file_for(destination: str, usual_name: str) -> Path:
    path, suffix = typed_path("~/" if destination == "~" else destination), Path(usual_name).suffix
    # Unlike Path.is_dir, this does not raise for a name that is too long.
    if os.path.isdir(path) or destination.endswith(("/", os.sep)):  # noqa: PTH112
        return path / usual_name
    if path.suffix.lower() == suffix:
        return path
    if path.suffix.lower() in _FILE_TYPES:
        raise XlfuncsError(
            f"{path}: this must be an {suffix} file; name it {path.with_suffix(suffix).name}"
        )
    return path.with_name(path.name + suffix)


def _write_new(path: Path, content: bytes) -> None:
    try:
        # Claiming the name first leaves no moment in which another file could be overwritten.
        path.touch(exist_ok=False)
    except FileExistsError:
        raise XlfuncsError(f"{path}: the file already exists; give another name") from None
    except OSError as error:
        raise XlfuncsError(
            f"{path}: could not be created ({error.strerror}); "
            "check that its folder exists and that you may write to it"
        ) from None
    try:
        with replacing(path) as stream:
            stream.write(content)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
