"""SharkScope's export of tournaments."""

from collections.abc import Mapping

import numpy as np

from xlfuncs.bankroll import import_ids
from xlfuncs.bankroll import old_columns as columns
from xlfuncs.bankroll.importers.shared.exports import ExportImporter
from xlfuncs.bankroll.records import TOURNAMENT, Record, split_into_entries, tidy
from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import XlfuncsError
from xlfuncs.numerals import counted
from xlfuncs.tables.headers import Vocabulary, key, words
from xlfuncs.tables.schema import Schema
from xlfuncs.tables.table import Table

_BEFORE_RAKE = ("result", "resultado", "ergebnis", "résultat", "risultato")
_WORDS = Vocabulary(
    site="network, rede, red, netzwerk, réseau, rete",
    player="player, jogador, jugador, spieler, joueur, giocatore",
    game_id="game id, id do jogo, id del juego, spiel-id, id du jeu, id de la partie, id partita",
    date="start date, data de início, date, data, fecha de inicio, fecha, datum",
    stake="stake, apuesta, einsatz, mise, puntata",
    rake="rake, comisión",
    profit="result (including rake), result (incl. rake), resultado (incluindo rake)",
    result=", ".join(_BEFORE_RAKE),
    currency="currency, moeda, moneda, währung, devise, valuta",
    reentries="reentries/rebuys, reentradas/recompras",
    title="name, nome, nombre, nom",
)
_TEXTS = ("site", "player", "game_id", "title")


def _is_enough(roles: Mapping[str, int]) -> bool:
    has_result = "profit" in roles or "result" in roles
    return has_result and {"game_id", "date", "stake", "rake"} <= roles.keys()


def _read(table: Table) -> list[Record]:
    columns.keep_dated_rows(table)
    profits = _profits(table)
    entries = 1 + np.nan_to_num(table.numbers("reentries"))
    # A loss beyond the entries, as from an add-on, was a cost too.
    costs = np.maximum(columns.add_up(table, "stake", "rake") * entries, -profits)
    rows = zip(
        columns.read_dates(table),
        costs.tolist(),
        entries.tolist(),
        profits.tolist(),
        columns.read_currencies(table, ("stake", "rake", "profit", "result")),
        *map(table.texts, _TEXTS),
        strict=True,
    )
    records = []
    for date, cost, count, profit, currency, site, player, game, title in rows:
        # A spreadsheet that saves the file turns a long ID into 1.23E+11.
        is_whole = game and "E+" not in game.upper()
        number = game if is_whole else f"{game} {import_ids.moment(date)}"
        buy_in, count = split_into_entries(cost, count)
        # Duration is the whole tournament's, not the player's, so it gives no hours.
        record = Record(
            date=date,
            kind=TOURNAMENT,
            buy_in=buy_in,
            cash_out=tidy(cost + profit),
            notes=title,
            currency=currency,
            import_id=" ".join(f"sharkscope {site} {number} {player}".casefold().split()),
            site=site,
            entries=count,
        )
        records.append(record)
    return records


def _profits(table: Table) -> Floats:
    if "profit" in table.roles:
        table.notes.append("took the results as they are, since they include rake")
        return columns.read_profits(table, "profit")
    if key(table.headers[table.column("result")]) not in words(" ".join(_BEFORE_RAKE)):
        raise XlfuncsError.at(
            table.sheet.title,
            f"column {table.describe('result')} may or may not include rake; "
            'rename it "Result (including rake)" if it does, or else "Result"',
        )
    rake = columns.add_up(table, "rake")
    if rake.any():
        total = f" ({rake.sum():,.2f} in all)" if len(set(table.texts("currency"))) == 1 else ""
        table.notes.append(
            f"took rake off {counted(int((rake > 0).sum()), 'result')}{total}, since Result "
            "leaves out the first entry's"
        )
    return columns.read_profits(table, "result") - rake


_SCHEMA = Schema(_WORDS, text_roles=("date", "currency", *_TEXTS))
IMPORTER = ExportImporter("SharkScope", _SCHEMA, _is_enough, _read)
