"""From the files, folders and zips that the user names to one log of games and transfers."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xlfuncs import files
from xlfuncs.bankroll import reading
from xlfuncs.bankroll.currencies import LeftOut, rate_setting
from xlfuncs.bankroll.merging import Held, merge
from xlfuncs.bankroll.reading import ResultsReader
from xlfuncs.bankroll.records import Record
from xlfuncs.bankroll.sources import ResultsOptions
from xlfuncs.bankroll.tracker.tracker_file import Tracker
from xlfuncs.disk import inputs
from xlfuncs.errors import Message, XlfuncsError
from xlfuncs.numerals import counted


@dataclass(frozen=True)
class Results:
    """Every game and transfer once, in one currency, and how they were read."""

    records: list[Record]  # the tracker's in its own order, then the rest oldest first
    kinds: Sequence[str]  # of games
    currency: str
    tracker: Tracker | None  # the first among the files
    opening_balance: float | None  # what the ledgers held before their first rows
    left_out: dict[str, LeftOut]
    reading: list[dict[str, Any]]
    notes: list[str]
    warnings: list[str]


def find_files(names: Sequence[str], skip: Sequence[Path] = ()) -> list[Path]:
    paths = []
    for item in inputs.expand(names, skip, suffixes=reading.SUFFIXES, subfolders=True):
        if isinstance(item, XlfuncsError):
            raise item
        paths.append(item)
    return paths


def read_files(reader: ResultsReader, names: Sequence[str], skip: Sequence[Path] = ()) -> None:
    named = set(map(files.typed_path, names))
    for path in find_files(names, skip):
        # A shell's wildcard names the hand histories that lie among the summaries too.
        is_named = path in named and (len(names) == 1 or path.suffix.lower() != ".txt")
        reader.read(path, files.read_bytes(path), is_named=is_named)


def read_results(names: Sequence[str], options: ResultsOptions) -> Results:
    reader = ResultsReader(options.reading, keeps_tracker=True)
    read_files(reader, names)
    sources, tracker = reader.finish(), reader.tracker
    held = Held()
    if tracker:
        records = tracker.records(examples=not sources)
        held = Held(records, tracker.import_ids, tracker.kinds, tracker.currency)
    merged = merge(sources, held, options)

    warnings = [*reader.warnings, *merged.warnings]
    if tracker and tracker.marked_examples and not sources:
        examples = counted(len(tracker.marked_examples), "row")
        warnings.append(f"{tracker.document.path}: these figures include {examples} marked Example")
    if tracker and held.records and merged.new and merged.currency and not held.currency:
        warnings.append(
            f"{tracker.document.path}: it names no currency, so its rows were taken to be in "
            f"{merged.currency}; name it on Settings"
        )
    warnings += [
        Message(
            f"left out {counted(other.rows, 'row')} in {name} (net {other.profit:+,.2f}); to count "
            f"them, give the worth of one {name} in {merged.currency} with ",
            rate_setting(name),
        )
        for name, other in merged.left_out.items()
    ]
    return Results(
        records=[*held.records, *merged.new],
        kinds=held.kinds,
        currency=merged.currency,
        tracker=tracker,
        opening_balance=merged.opening_balance,
        left_out=merged.left_out,
        reading=[account.as_json() for account in reader.accounts],
        notes=[*merged.notes, *reader.notes],
        warnings=warnings,
    )
