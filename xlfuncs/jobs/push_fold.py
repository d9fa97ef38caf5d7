"""Reading the stacks for push-fold, and writing its charts."""

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from xlfuncs.disk.outputs import write_output
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.files import typed_path
from xlfuncs.jobs.table_on_disk import TableRead, read_table
from xlfuncs.tournaments.push_fold.charts import Chart, SolvedTable
from xlfuncs.tournaments.settings import TournamentSettings

_PERCENT = 100


def read_stacks(
    stacks: Sequence[str], settings: TournamentSettings, bounties: str | None
) -> TableRead:
    """Ranges depend on the size of the pool only when there are bounties to weigh against it."""
    ladder = (settings.ladders or {}).get("")
    if ladder is None or settings.pool is not None or not math.isnan(ladder.pool):
        return read_table(stacks, settings, bounties)
    total = round(ladder.amounts.sum())
    if ladder.is_percent or total == 1:
        read = read_table(stacks, replace(settings, pool=_PERCENT, pool_is="whole"), bounties)
        if read.table.heads is None:
            return read
    read = read_table(stacks, settings, bounties)
    if total == _PERCENT and read.table.heads is not None:
        advice = "they were taken as money, like the bounties; if they are shares, give "
        read.warnings.append(Message.at(Setting("payouts"), advice, Setting("pool")))
    return read


def charts_path(typed_name: str) -> Path:
    path = typed_path(typed_name)
    if path.suffix.lower() != ".xlsx":
        raise XlfuncsError.at(Setting("output", typed_name), "give a name that ends in .xlsx")
    return path


def write_charts(
    path: Path,
    table: SolvedTable,
    charts: Sequence[Chart],
    stacks: Sequence[str],
    also_read: Sequence[Path],
) -> Path | None:
    """Returns the backup, if one was made. `stacks` are as typed, since they may name a file."""
    from xlfuncs.templates import push_fold_charts

    content = push_fold_charts.build(table, charts)
    reads = [*also_read, typed_path(stacks[0])] if len(stacks) == 1 else also_read
    return write_output(path, "push-fold", lambda stream: stream.write(content), reads)
