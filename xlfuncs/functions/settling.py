"""Who pays whom at the end of a game."""

import math
import unicodedata
from collections import defaultdict

from xlfuncs.engine import settling
from xlfuncs.errors import XlfuncsError
from xlfuncs.functions.cells import Range, read_cells, read_range
from xlfuncs.functions.declaration import ExampleCall, Kind, Shape, declare

MAX_PLAYERS = 100_000
LARGEST_NET = 1e12  # far above this, a cell's number has no room for cents


def _nets_by_player(players: Range, nets: Range) -> dict[str, float]:
    names, amounts = read_cells(players, "players"), read_range(nets, "nets", signed=True)
    if len(names) != len(amounts):
        raise XlfuncsError(
            f"players has {len(names):,} cells and nets has {len(amounts):,}; give a net for each",
            "#VALUE!",
        )
    spellings: dict[str, str] = {}
    sittings = defaultdict(list)
    for position, (name, amount) in enumerate(zip(names, amounts, strict=True), 1):
        if math.isnan(amount) or amount == 0:
            continue
        if name is None:
            raise XlfuncsError(
                f"players item {position} is blank, but its net is not; type the name", "#VALUE!"
            )
        if abs(amount) > LARGEST_NET:
            raise XlfuncsError(f"nets item {position} is over a trillion; check it")
        text = " ".join(name.split()) if isinstance(name, str) else f"{name:.15g}"
        same_person = unicodedata.normalize("NFC", text).casefold()
        sittings[spellings.setdefault(same_person, text)].append(amount)
    if sum(map(len, sittings.values())) > MAX_PLAYERS:
        raise XlfuncsError(f"nets is over the limit of {MAX_PLAYERS:,} amounts; split the game")
    return {name: math.fsum(amounts) for name, amounts in sittings.items()}


@declare(
    takes={"players": Kind.LIST | Kind.TEXT, "nets": Kind.LIST},
    gives=Shape.TABLE,
    examples=[
        ExampleCall(
            "Five players settle in three payments",
            (["Ana", "Ben", "Cy", "Dee", "Eli"], [-40, -35, -25, 60, 40]),
            [["Ana", "Eli", 40], ["Ben", "Dee", 35], ["Cy", "Dee", 25]],
            1e-9,
        )
    ],
)
def settle_up(players: Range, nets: Range) -> list[list[str | float]]:
    """Who pays whom, in as few payments as possible.

    The payments are the fewest possible for up to 16 players who owe or are owed, and fewer than
    the players beyond that. They are exact to the cent, and nobody both pays and is paid. Nets
    that do not add up to 0 are an error that gives the difference.

    Args:
        players: The names, in one row or column. A name that is listed twice is one player.
        nets: What each player won, less what they paid in. A loss is below 0, and a blank is 0.

    Returns:
        A row for each payment: who pays, who is paid, and how much.
    """
    by_player = _nets_by_player(players, nets)
    names, amounts = list(by_player), list(by_player.values())
    difference = math.fsum(amounts)
    if abs(difference) >= 0.005:
        raise XlfuncsError(
            f"nets add up to {difference:,.2f}, not 0; "
            "check each win and loss, or add a row for the house"
        )
    payments = settling.fewest_payments(settling.whole_cents(amounts))
    return [[names[payer], names[payee], cents / 100] for payer, payee, cents in payments]
