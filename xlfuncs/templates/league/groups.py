"""The workings that find groups who can settle among themselves, each of which saves a payment.

Equal and opposite amounts pair off. Then, as in engine/settling.py, the smallest group that adds
up to 0 is taken out, again and again. To find it, the sets of one half of the parties are matched
against the sets of the other half, which takes 255 rows where all the sets would take 65,535.
"""

from xlfuncs.engine.settling import MOST_SEARCHED
from xlfuncs.templates.kit import Cells, Workings, WorkingsTable, _

_HALF = MOST_SEARCHED // 2
_ROUNDS = MOST_SEARCHED // 3 - 1  # a group that is no pair has three or more, and the last is left
# A set is a number with a bit for each party. Its key is that, after its size times this.
_SIZE = 2**MOST_SEARCHED
_NO_SET = _SIZE * 99
# Stands for a party who is taken, since no set that holds it can add up to 0.
_TAKEN = "100000000000000"


def _holds(members: object, slot: object) -> str:
    return f"MOD(INT({members}/2^({slot}-1)),2)=1"


class _Search:
    def __init__(self, workings: Workings, is_needed: Cells) -> None:
        self._workings, self._is_needed = workings, is_needed
        sets = sorted(range(1, 2**_HALF), key=int.bit_count)
        self._table = table = workings.table(_("Set"), sets)
        self._size = table.constants(_("Players"), [each.bit_count() for each in sets])
        bits = [
            table.constants(str(bit + 1), [each >> bit & 1 for each in sets])
            for bit in range(_HALF)
        ]
        self._bits = f"{bits[0]}:{bits[-1]}"

    def smallest_group(self, amounts: list[Cells]) -> Cells:
        """The set, or 0 if there is none."""
        table, size, members = self._table, self._size, self._table.position

        def total(half: list[Cells]) -> str:
            return f"SUMPRODUCT({self._bits},{half[0].through(half[-1])})"

        low = table.column(_("Total"), f'IF({self._is_needed}=1,{total(amounts[:_HALF])},"")')

        def low_set(wanted: str) -> str:
            found = f"MATCH({wanted},{low.all},0)"
            return f"IFERROR({size.at(found)}*{_SIZE}+{members.at(found)},{_NO_SET})"

        high = total(amounts[_HALF:])
        both = f"{size}*{_SIZE}+{members}*{2**_HALF}+IF({high}=0,0,{low_set(f'-{high}')})"
        keys = table.column(_("Order"), f"IF({self._is_needed}=1,{both},{_NO_SET})")
        best = f"MIN({keys.all},{low_set('0')},{_NO_SET})"
        return self._workings.value(_("Set"), f"MOD({best},{_SIZE})")


def find_groups(workings: Workings, table: WorkingsTable, due: Cells, turn: Cells) -> Cells:
    """Each party's group. `turn` counts those so far who are due the same. All pairs are in 0."""
    is_paired = f"OR({due}=0,{turn}<=COUNTIF({due.all},-{due}))"
    slot = table.reserve(_("Unpaired so far"))
    table.fill(slot, f"SUM({slot.above})+IF({is_paired},0,1)")
    is_needed = workings.value(
        _("Needed"), f"IF(AND({slot[-1]}>5,{slot[-1]}<={MOST_SEARCHED}),1,0)"
    )
    search, slots = _Search(workings, is_needed), range(1, MOST_SEARCHED + 1)
    left = [f"IFERROR({due.at(f'MATCH({each},{slot.all},0)')},{_TAKEN})" for each in slots]
    group = str(_ROUNDS + 1)
    for number in range(1, _ROUNDS + 1):
        amounts = workings.values(_("Due"), left)
        members = search.smallest_group(amounts)
        left = [f"IF({_holds(members, each)},{_TAKEN},{amounts[each - 1]})" for each in slots]
        group = f"IF({_holds(members, slot)},{number},{group})"
    return table.column(_("Group"), f"IF({slot}=SUM({slot.above}),0,{group})")
