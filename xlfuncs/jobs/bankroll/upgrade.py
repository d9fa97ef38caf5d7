"""xlfuncs bankroll upgrade: moving a format 1 tracker to a new file of the present format."""

from dataclasses import dataclass
from pathlib import Path

from xlfuncs import files
from xlfuncs.bankroll.tracker import layout
from xlfuncs.bankroll.tracker.left_behind import left_behind
from xlfuncs.bankroll.tracker.tracker_file import read_tracker
from xlfuncs.bankroll.tracker.upgrade import carry_over
from xlfuncs.disk.outputs import write_output
from xlfuncs.errors import Location, Message, XlfuncsError
from xlfuncs.formats.archive import reporting_damage
from xlfuncs.numerals import counted
from xlfuncs.templates.catalog import TEMPLATES


@dataclass(frozen=True)
class Upgraded:
    written: str
    backup: str | None
    rows: int
    not_carried: list[str]
    warnings: list[str]


def upgrade_tracker(source: Path, target: Path | None) -> Upgraded:
    """The old file is left as it is."""
    old = read_tracker(files.read_bytes(source), source, whole=True)
    if old is None:
        raise XlfuncsError.at(Location.of(source), "this is not a bankroll tracker in .xlsx form")
    if old.format == layout.FORMAT:
        raise XlfuncsError.at(old.where, f"it has format {layout.FORMAT} already; use it as it is")
    target = target or source.with_name(f"{source.stem}-v{layout.FORMAT}.xlsx")
    if target.suffix.lower() != ".xlsx":
        raise XlfuncsError.at(Location.of(target), "a tracker's name must end in .xlsx")
    blank = read_tracker(files.read_bytes(TEMPLATES["bankroll"].path), target)
    assert blank
    with reporting_damage(source):
        not_carried = left_behind(old, blank)
    changes = carry_over(old, blank)
    backup = write_output(target, "bankroll upgrade", changes.write, reads=[source])

    warnings = [Message.at(old.where, f"not carried: {what}") for what in not_carried]
    _, faults = old.readable_records()
    warnings += [Message(fault, " (the row was carried as it is)") for fault in faults]
    if times := old.log.clock_hours:
        typed = counted(len(times), "cell")
        warnings.append(Message.at(old.where, f"turned {typed} typed like 2:30 into hours"))
    return Upgraded(
        written=str(target),
        backup=str(backup) if backup else None,
        rows=len(old.rows),
        not_carried=not_carried,
        warnings=[*warnings, *changes.warnings],
    )
