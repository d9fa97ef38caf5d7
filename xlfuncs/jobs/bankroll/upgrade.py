"""xlfuncs bankroll upgrade: moving an older tracker to a new file of the present format."""

from dataclasses import asdict, dataclass
from pathlib import PurePath
from typing import Any

from xlfuncs.bankroll.tracker import layout
from xlfuncs.bankroll.tracker.left_behind import left_behind
from xlfuncs.bankroll.tracker.tracker_file import read_tracker
from xlfuncs.bankroll.tracker.upgrade import carry_over
from xlfuncs.errors import Location, Message, XlfuncsError
from xlfuncs.findings import Finding
from xlfuncs.formats.archive import reporting_damage
from xlfuncs.jobs.bankroll.blank_tracker import blank_tracker
from xlfuncs.jobs.job import Output, Result, job
from xlfuncs.request import Files, Request


@dataclass(frozen=True)
class Upgraded:
    rows: int
    not_carried: list[str]

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


@job
def run(request: Request, files: Files) -> Result[Upgraded]:
    """The one input is the old tracker, which is left as it is."""
    (source,) = files.inputs
    if isinstance(source, XlfuncsError):
        raise source
    old = read_tracker(source.content, source.name, whole=True)
    if old is None:
        where = Location.of(source.name)
        raise XlfuncsError.at(where, "this is not a bankroll tracker in .xlsx form")
    if old.format == layout.FORMAT:
        raise XlfuncsError.at(old.where, f"it has format {layout.FORMAT} already; use it as it is")
    target = request.text("output") or _usual_name(PurePath(source.name), old.format)
    if PurePath(target).suffix.lower() != ".xlsx":
        raise XlfuncsError.at(Location.of(target), "a tracker's name must end in .xlsx")

    blank = blank_tracker(target)
    with reporting_damage(old.where):
        not_carried = left_behind(old, blank)
    changes = carry_over(old, blank)
    output = Output(target, changes.content(), copy_of=source.name)
    findings = [
        Finding("warning", "not-carried", Message.at(old.where, f"not carried: {what}"))
        for what in not_carried
    ]
    findings += [
        Finding("warning", "faulty-row", Message(fault, " (the row was carried as it is)"))
        for fault in old.readable_records()[1]
    ]
    return Result(Upgraded(len(old.rows), not_carried), (), findings + changes.findings, [output])


def _usual_name(source: PurePath, old_format: int) -> str:
    stem = source.stem.removesuffix(f"-v{old_format}")
    return str(source.with_name(f"{stem}-v{layout.FORMAT}.xlsx"))
