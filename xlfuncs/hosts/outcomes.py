"""What installers and the doctor have to say."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field

from xlfuncs.findings import Finding
from xlfuncs.functions.grids import Grid
from xlfuncs.hosts import checks


@dataclass
class InstallReport:
    """The end of an install or an uninstall."""

    lines: list[str]
    warnings: list[str] = field(default_factory=list)


@dataclass
class Route:
    """The state of one way to reach the functions on this machine."""

    name: str
    available: bool
    installed: bool
    note: str
    examples_run: int = 0
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, object]:
        """For `doctor --json`, which has the warnings in the note."""
        fields = asdict(self)
        fields["note"] = "; ".join([self.note, *fields.pop("warnings")])
        return fields

    def findings(self) -> list[Finding]:
        return [
            *(Finding("error", f"{self.name}-fault", fault) for fault in self.faults),
            *(Finding("warning", f"{self.name}-warning", warning) for warning in self.warnings),
        ]

    def judge(self, examples: Sequence[checks.SheetExample], results: Sequence[Grid]) -> None:
        self.examples_run, self.faults = len(results), checks.faults(examples, results)
