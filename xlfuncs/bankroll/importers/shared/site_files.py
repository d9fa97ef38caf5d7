"""The files of a run that come from sites and apps. Every importer is asked about each."""

import re
from functools import cache

from xlfuncs.bankroll import importers
from xlfuncs.bankroll.importers.shared.exports import ExportImporter
from xlfuncs.bankroll.importers.shared.ledgers import LedgerImporter, LedgerPile
from xlfuncs.bankroll.importers.shared.summaries import SummaryPile, as_plain_lines
from xlfuncs.bankroll.sources import ResultsSource, Trust
from xlfuncs.bankroll.stated import StatedSettings
from xlfuncs.errors import XlfuncsError
from xlfuncs.formats.sheet import Document, Sheet
from xlfuncs.tables import locate, selection
from xlfuncs.tables.account import Account, account_for
from xlfuncs.tables.headers import Vocabulary
from xlfuncs.tables.table import Table

_ROWS_SEARCHED = 200


@cache
def _known_headers() -> Vocabulary:
    words = [importer.schema.words for importer in importers.of_tables()]
    return Vocabulary(header=",".join(h for each in words for h in each.roles.values()))


def is_site_header(text: str) -> bool:
    return bool(_known_headers().match(text))


def _words_at_top(sheet: Sheet) -> set[str]:
    """The texts that could be a site's headers, which hold no digits."""
    rows = sheet.used_rows()[:_ROWS_SEARCHED]
    cells = {column.get(row) for column in sheet.columns.values() for row in rows}
    return {cell for cell in cells if isinstance(cell, str) and not re.search(r"\d", cell)}


class SiteFiles:
    """Offer each file to `read_text` or `read_sheets`, and then take the `sources`."""

    def __init__(self, stated: StatedSettings) -> None:
        self.accounts: list[Account] = []
        self._stated = stated
        self._exports: list[ResultsSource] = []
        self._summaries: dict[str, SummaryPile] = {}
        self._ledgers: dict[str, LedgerPile] = {}

    def read_text(self, file: str, text: str) -> bool:
        """Whether it holds summaries. One text may hold those of several sites."""
        lines = as_plain_lines(text)
        found = [each for each in importers.of_summaries() if each.heading.search(lines)]
        for importer in found:
            self._summaries.setdefault(importer.layout, SummaryPile(importer)).add(file, lines)
            self.accounts.append(Account(file, layout=importer.layout))
        return bool(found)

    def read_sheets(self, document: Document) -> list[Sheet]:
        """Returns the sheets that are a site's."""
        sheets = locate.sheets_to_read(document, self._stated.settings)
        tables = {sheet: table for sheet in sheets if (table := self._read_sheet(sheet))}
        if tables:
            selection.refuse_empty_selection(list(tables.values()))
            self.accounts.append(account_for(document, list(tables.values())))
        return list(tables)

    def sources(self) -> list[ResultsSource]:
        players = self._stated.players() if self._summaries else ()
        return [
            *(pile.source() for pile in self._ledgers.values()),
            *(pile.source(players) for pile in self._summaries.values()),
            *(source for source in self._exports if source.records),
        ]

    def _read_sheet(self, sheet: Sheet) -> Table | None:
        words_at_top = _words_at_top(sheet)
        matches = [
            (importer, table)
            for importer in importers.of_tables()
            if (table := self._table_of(importer, sheet, words_at_top))
        ]
        if not matches:
            return None
        if len(matches) > 1:
            layouts = " and ".join(importer.layout for importer, _table in matches)
            raise XlfuncsError.at(
                sheet.title, f"it has the columns of both {layouts}; give each a sheet of its own"
            )
        importer, table = matches[0]
        if isinstance(importer, LedgerImporter):
            self._ledgers.setdefault(importer.layout, LedgerPile(importer)).add(table)
        else:
            records = importer.read(table)
            source = ResultsSource(str(sheet.title), importer.layout, Trust.EXPORT, records)
            source.take_from(table)
            self._exports.append(source)
        return table

    def _table_of(
        self, importer: ExportImporter | LedgerImporter, sheet: Sheet, words_at_top: set[str]
    ) -> Table | None:
        # Far quicker than a search of the rows, and it rules out nearly every importer.
        roles = filter(None, map(importer.schema.words.role, words_at_top))
        if not importer.is_enough(dict.fromkeys(roles, 0)):
            return None
        settings = self._stated.for_export(sheet)
        table = locate.find_table(sheet, importer.schema, importer.is_enough, settings)
        if table and isinstance(importer, LedgerImporter) and not importer.recognises(table):
            return None
        return table
