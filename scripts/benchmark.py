"""Measure xlfuncs beside its peers, through the public interface, and print a Markdown table."""

import os
import platform
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path

import benchmark_cards as cards
import benchmark_commands as commands
import benchmark_icm as icm
import click
from measuring import Row

LINES: dict[str, Callable[[Path, int], Iterator[Row]]] = {
    "9-9": partial(icm.one_field, 9, 9),
    "9-3": partial(icm.one_field, 9, 3),
    "4-3": partial(icm.one_field, 4, 3),
    "middle": icm.middle_fields,
    "1000-150": partial(icm.one_field, 1000, 150),
    "10000-1500": partial(icm.one_field, 10_000, 1500),
    "add-icm": icm.small_events,
    "add-icm-middle": icm.middle_events,
    "bubble": icm.bubble_matrix,
    "cells": icm.cell_per_player,
    "equity": cards.equity,
    "push-fold-2": cards.heads_up,
    "push-fold": cards.larger_tables,
    "push-fold-field": cards.with_a_field,
    "push-fold-future": cards.future_hands,
    "review": cards.review,
    "cards-start": cards.first_call,
    "fill": commands.large_workbook,
    "waits": commands.waits,
    "start-up": commands.start_up,
    "scaling": commands.scaling,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(LINES)))
@click.option("--rounds", type=click.IntRange(1), default=5, help="Turns; the best one counts.")
def main(names: tuple[str, ...], rounds: int) -> None:
    """Measure the named lines, or all of them."""
    click.echo("| Work | xlfuncs | Peer | Result | Relative error |")
    click.echo("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name in names or LINES:
            for row in LINES[name](Path(folder), rounds):
                peer = f"{row.peer_name}: {row.peer}"
                click.echo(f"| {row.work} | {row.ours} | {peer} | {row.result} | {row.errors} |")
    libraries = (
        f"{name} {version(name)}" for name in ("numpy", "pandas", "openpyxl", "pokerkit", "eval7")
    )
    click.echo(
        f"\n{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, {', '.join(libraries)}."
    )


if __name__ == "__main__":
    main()
