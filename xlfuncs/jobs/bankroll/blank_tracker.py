"""The tracker that an import or an upgrade starts from."""

from xlfuncs.bankroll.tracker.tracker_file import Tracker, read_tracker
from xlfuncs.templates.catalog import TEMPLATES


def blank_tracker(name: str) -> Tracker:
    """One that holds only its examples. `name` is what messages call it."""
    tracker = read_tracker(TEMPLATES["bankroll"].path.read_bytes(), name)
    assert tracker, "the package's own tracker is readable"
    return tracker
