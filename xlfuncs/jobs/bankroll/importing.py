"""xlfuncs bankroll import: adding the results in some files to a tracker."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xlfuncs import files
from xlfuncs.bankroll import funds
from xlfuncs.bankroll.currencies import rate_setting
from xlfuncs.bankroll.merging import Held, Merged, merge
from xlfuncs.bankroll.reading import ResultsReader
from xlfuncs.bankroll.records import tidy
from xlfuncs.bankroll.sources import ResultsOptions, ResultsSource
from xlfuncs.bankroll.tracker import layout
from xlfuncs.bankroll.tracker.changes import TrackerChanges
from xlfuncs.bankroll.tracker.tracker_file import Tracker, read_tracker
from xlfuncs.errors import Location, Message, Setting, XlfuncsError
from xlfuncs.jobs.bankroll.results import read_files
from xlfuncs.numerals import counted
from xlfuncs.templates.catalog import TEMPLATES


@dataclass(frozen=True)
class Imported:
    tracker: str
    created: bool
    currency: str
    games: int
    profit: float
    transfers: int
    duplicates: int
    bankroll: float | None  # as the user stated it
    reading: list[dict[str, Any]]
    notes: list[str]
    warnings: list[str]


def import_results(
    names: Sequence[str],
    into: Path,
    options: ResultsOptions,
    *,
    bankroll: float | None = None,
    dry_run: bool = False,
) -> Imported:
    """Add what is new. The tracker is written whole or not at all, and only if it changes."""
    is_new = not os.path.exists(into)  # noqa: PTH110 (pathlib raises for a faulty name)
    tracker = _open(into, is_new)
    reader = ResultsReader(options.reading)
    read_files(reader, names, skip=[into])
    sources = reader.finish()
    if names and not sources:
        problem = "a tracker cannot be imported into itself; name an export"
        raise XlfuncsError.at(tracker.where, problem)
    if not dry_run:
        _refuse_guesses(sources)

    records, faults = tracker.readable_records()
    if faults and bankroll is not None:
        raise XlfuncsError(faults[0])
    held = Held(records, tracker.import_ids, tracker.kinds, tracker.currency)
    merged = merge(sources, held, options)
    _account_for_other_currencies(merged, options)
    merged.warnings += [Message(f, "; the dashboard shows nothing until then") for f in faults]
    start = funds.settle_start(tracker, records, merged, bankroll)

    is_changed = bool(merged.new) or start is not None
    if is_changed:
        _write(tracker, merged, start, is_new=is_new, dry_run=dry_run)
    results = [record.change for record in merged.new if record.is_game]
    return Imported(
        tracker=str(into),
        created=is_new and is_changed,
        currency=merged.currency,
        games=len(results),
        profit=tidy(math.fsum(results)),
        transfers=len(merged.new) - len(results),
        duplicates=merged.duplicates,
        bankroll=bankroll,
        reading=[account.as_json() for account in reader.accounts],
        notes=[*merged.notes, *reader.notes],
        warnings=[*reader.warnings, *merged.warnings],
    )


def _open(path: Path, is_new: bool) -> Tracker:
    where = Location.of(path)
    if is_new and path.suffix.lower() != ".xlsx":
        mend = Setting("into", f"{path.stem}.xlsx")
        raise XlfuncsError.at(where, "a tracker is an .xlsx file; use ", mend)
    content = files.read_bytes(TEMPLATES["bankroll"].path if is_new else path)
    if tracker := read_tracker(content, path):
        return tracker
    raise XlfuncsError.at(
        where,
        "this is not a bankroll tracker in .xlsx form, so it was left alone; give ",
        Setting("into"),
        " a new name to create one",
    )


def _refuse_guesses(sources: Sequence[ResultsSource]) -> None:
    """A report can be run again, but wrong rows would stay in the tracker."""
    for table in (table for source in sources for table in source.tables):
        if roles := [role for role in table.guessed_roles if role in table.roles]:
            settings = (part for role in roles for part in (" ", table.setting_for(role, role)))
            raise XlfuncsError.at(
                table.sheet.title,
                "its headers do not say which money is which, so nothing was imported; "
                "if this is right, give",
                *settings,
            )


def _account_for_other_currencies(merged: Merged, options: ResultsOptions) -> None:
    for name, left_out in merged.left_out.items():
        found = f"{counted(left_out.rows, 'row')} in {name} (net {left_out.profit:+,.2f})"
        rate = Message(
            f"give the worth of one {name} in {merged.currency} with ", rate_setting(name)
        )
        if not options.currency:
            raise XlfuncsError(
                Message(
                    f"{found} cannot be added to {merged.currency}, so nothing was imported; ",
                    rate,
                    f", or leave {name} out with ",
                    Setting("currency", merged.currency),
                )
            )
        merged.warnings.append(Message(f"left out {found}; to add them, ", rate))


def _write(
    tracker: Tracker, merged: Merged, start: float | None, *, is_new: bool, dry_run: bool
) -> None:
    changes = TrackerChanges(tracker)
    changes.add_records(merged.new, merged.currency)
    if start is not None:
        changes.set_named(layout.STARTING_BANKROLL.name, start)
    merged.warnings += [*tracker.warnings, *changes.warnings]
    _describe_side_effects(tracker, merged, is_new)
    if not dry_run and (dropped := changes.save(is_new=is_new)):
        merged.warnings.append(
            Message.at(
                tracker.where,
                f"previews will show nothing for {counted(dropped, 'formula')} until you open and "
                "save it in a spreadsheet program",
            )
        )


def _describe_side_effects(tracker: Tracker, merged: Merged, is_new: bool) -> None:
    where, cleared = tracker.where, len(tracker.untouched_examples)
    if cleared and not is_new:
        merged.notes.append(f"{where}: cleared {counted(cleared, 'example row')}")
    if edited := len(tracker.marked_examples) - cleared:
        kept = f"kept {counted(edited, 'row')} marked Example that you had changed"
        merged.warnings.append(Message.at(where, kept))
    if merged.currency and not tracker.currency and len(tracker.rows) > cleared:
        merged.warnings.append(
            Message.at(
                where,
                f"it named no currency and now says {merged.currency}; if your earlier rows are in "
                "another, delete the new rows, correct it on Settings and import with ",
                Setting("rate"),
            )
        )
