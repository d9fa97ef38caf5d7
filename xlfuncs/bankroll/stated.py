"""Sharing out what the user has stated among files of different layouts."""

from collections.abc import Mapping
from dataclasses import replace

from xlfuncs.errors import Setting, XlfuncsError
from xlfuncs.formats.sheet import Sheet
from xlfuncs.reading import table
from xlfuncs.reading.finding import ROWS_SEARCHED, headers_in
from xlfuncs.reading.recipe import Recipe
from xlfuncs.request import Request
from xlfuncs.tables.header_row import named_column
from xlfuncs.tables.headers import key
from xlfuncs.tables.settings import NO_COLUMN, ReadingSettings, column_setting

_ROWS_SEARCHED = 200
_PLAYER = "player"


class StatedSettings:
    """A setting that names a column holds for the sheets that have it, and some sheet must."""

    def __init__(self, settings: ReadingSettings, recipe: Recipe) -> None:
        self.settings, self.recipe = settings, recipe
        self._found = {NO_COLUMN}

    def for_own_log(self, sheet: Sheet) -> ReadingSettings:
        columns = {
            role: tuple(h for h in headers if h.lower() == NO_COLUMN or self._has(sheet, h))
            for role, headers in self.settings.columns.items()
        }
        present = {role: headers for role, headers in columns.items() if headers}
        return replace(self.settings, columns=present, only=self._only(sheet))

    def for_export(self, sheet: Sheet) -> ReadingSettings:
        """A site's columns and units are known, whatever is said about the other files'."""
        return replace(self.settings, columns={}, cents=False, only=self._only(sheet))

    def export_recipe(self, sheet: Sheet) -> Recipe:
        """A site's columns and units are known, whatever is said about the other files'."""
        rows = [headers_in(sheet, row) for row in sheet.used_rows()[:ROWS_SEARCHED]]
        kept = []
        for setting in self.recipe.on(sheet).request.settings:
            header = setting.typed.partition("=")[0].strip()
            if setting.name == "only" and any(table.named_column(row, header) for row in rows):
                self._found.add(header.lower())
                kept.append(setting)
            elif setting.name not in ("only", "column", "cents"):
                kept.append(setting)
        return Recipe(Request(tuple(kept)))

    def players(self) -> tuple[str, ...]:
        """The user's own names, for summaries that list every player."""
        for header, names in self.settings.only.items():
            if key(header) == _PLAYER:
                self._found.add(header.lower())
                return names
        return ()

    def refuse_unused(self) -> None:
        stated = [
            (h, Setting("only", values[0], key=h)) for h, values in self.settings.only.items()
        ]
        for role, headers in self.settings.columns.items():
            stated += [(header, column_setting(role, header)) for header in headers]
        for header, setting in stated:
            if header.lower() not in self._found:
                raise XlfuncsError.at(
                    setting,
                    "it matches no column of your own logs; give a header or a column letter",
                )

    def _only(self, sheet: Sheet) -> Mapping[str, tuple[str, ...]]:
        return {h: values for h, values in self.settings.only.items() if self._has(sheet, h)}

    def _has(self, sheet: Sheet, header: str) -> bool:
        rows = sheet.used_rows()[:_ROWS_SEARCHED]
        if not any(named_column(sheet.row(row), header) for row in rows):
            return False
        self._found.add(header.lower())
        return True
