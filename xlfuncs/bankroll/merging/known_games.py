"""The games that a log holds or once held, indexed by all that another file may know them by."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple, Self

from xlfuncs.bankroll import import_ids
from xlfuncs.bankroll.records import GAME_KINDS, Record
from xlfuncs.bankroll.sources import Trust
from xlfuncs.bankroll.tracker.import_memory import NO_GAME, AsImported
from xlfuncs.bankroll.tracker.tracker_file import Tracker


@dataclass(frozen=True)
class Held:
    """What a log holds already."""

    records: Sequence[Record] = ()
    imported: Mapping[str, AsImported | None] = field(default_factory=dict)
    deleted_ids: Collection[str] = ()
    kinds: Sequence[str] = GAME_KINDS
    currency: str = ""

    @classmethod
    def of(cls, tracker: Tracker, records: Sequence[Record]) -> Self:
        deleted = tracker.deleted_import_ids
        return cls(records, tracker.imported, deleted, tracker.kinds, tracker.currency)


@dataclass(eq=False)
class Known:
    """A game or transfer that the log has, or had."""

    import_id: str  # empty if it was typed
    row: Record | None  # None if it was deleted, is too faulty to read, or is in another currency
    remembered: AsImported | None = None  # None if the tracker kept no memory when it came
    is_deleted: bool = False
    is_stored: bool = True  # False if it came from an earlier file of this run
    site: str = ""  # for a row that names none, that of the game that it was first taken for

    @property
    def is_from_own_log(self) -> bool:
        return self.import_id.startswith(import_ids.OWN_LOG)

    @property
    def as_imported(self) -> AsImported | None:
        """The ID of an own log's row states its amounts, so that it needs no memory."""
        amounts = None if self.remembered else import_ids.amounts_in(self.import_id)
        return AsImported(*amounts, Trust.OWN_LOG) if amounts else self.remembered

    @property
    def names(self) -> set[str]:
        """The IDs that its file has given it, without any twin's number."""
        last_id = self.remembered.last_id if self.remembered else ""
        return {import_ids.without_twin_number(self.import_id), last_id} - {""}

    @property
    def title(self) -> str:
        return (self.remembered and self.remembered.title) or (self.row.title if self.row else "")


class Likeness(NamedTuple):
    day: date
    is_game: bool
    net: float  # before backers and rakeback, which a site knows nothing of

    @classmethod
    def of(cls, record: Record) -> Self:
        net = record.cash_out - (record.cost or 0) if record.is_game else record.change
        return cls(record.date.date(), record.is_game, round(net, 2))


class KnownGames:
    def __init__(self, held: Held) -> None:
        self.by_id: dict[str, Known] = {}
        self.twins: defaultdict[str, list[Known]] = defaultdict(list)  # by ID without its number
        self.tournaments: dict[tuple[str, str], Known] = {}
        self.lookalikes: defaultdict[Likeness, list[Known]] = defaultdict(list)
        self.own_log_games: defaultdict[datetime, list[Known]] = defaultdict(list)
        self.first_day = datetime.max
        self._unindexed: list[Known] = []
        for record in held.records:
            self.add(Known(record.import_id, record, held.imported.get(record.import_id)))
        for import_id, remembered in held.imported.items():
            if import_id not in self.by_id and remembered != NO_GAME:
                self.add(Known(import_id, None, remembered, import_id in held.deleted_ids))

    def add(self, known: Known) -> None:
        """Its ID is taken at once. The rest waits for `index`, which a last file never needs."""
        self._unindexed.append(known)
        if known.import_id:
            self.by_id[known.import_id] = known

    def index(self) -> None:
        for known in self._unindexed:
            self._index(known)
        self._unindexed.clear()

    @property
    def is_empty(self) -> bool:
        return not (self.by_id or self.lookalikes or self._unindexed)

    def _index(self, known: Known) -> None:
        if row := known.row:
            self.first_day = min(self.first_day, row.date)
            self.lookalikes[Likeness.of(row)].append(known)
            if known.is_from_own_log and row.is_game:
                self.own_log_games[row.date].append(known)
        if not known.import_id:
            return
        for name in known.names:
            self.twins[name].append(known)
        if tournament := import_ids.tournament(known.import_id):
            self.tournaments.setdefault(tournament, known)

    def forget(self, deleted: Known) -> None:
        """So that it can be added again."""
        self.by_id.pop(deleted.import_id, None)
        for twins in filter(None, map(self.twins.get, deleted.names)):
            twins[:] = [known for known in twins if known is not deleted]
        if tournament := import_ids.tournament(deleted.import_id):
            self.tournaments.pop(tournament, None)

    def free_id(self, import_id: str) -> str:
        """The ID, or that of its next twin if another game has it."""
        name, twin = import_ids.without_twin_number(import_id), 1
        while import_id in self.by_id:
            twin += 1
            import_id = f"{name} #{twin}"
        return import_id
