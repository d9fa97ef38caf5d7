"""Who pays whom after one night or several."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from xlfuncs.engine.settling import fewest_payments, whole_cents
from xlfuncs.errors import Message, Setting, XlfuncsError
from xlfuncs.findings import Answer, Finding, FindingError, question
from xlfuncs.league import checks, names
from xlfuncs.league.cents import equal_parts, in_cents
from xlfuncs.league.night import Night, Result, or_zero
from xlfuncs.league.night_money import NightMoney
from xlfuncs.league.rules import HouseRules
from xlfuncs.league.stated import says
from xlfuncs.translation import N_, _, number

EVERYONE, WINNERS = "everyone", "winners"
BUY_IN, SETTLED = "buy-in", "settled"
# These stand in the payments for people whom nobody has named.
THE_BANK, THE_HOUSE, THE_POT = N_("The bank"), N_("The house"), N_("The pot")


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: float


@dataclass(frozen=True)
class SettlingTerms:
    """What is stated for one settlement, beside the league's rules."""

    house: str = ""  # who takes whatever is left over
    difference: str = ""  # who bears or takes it: a name, EVERYONE or WINNERS
    paid_means: str = ""  # of a tick: BUY_IN or SETTLED
    paid: Sequence[Payment] = ()  # made already. An empty payee is the banker
    shared: Sequence[tuple[str, float]] = ()  # who laid out how much for all the players


@dataclass
class Settlement:
    money: list[NightMoney]
    nets: dict[str, float]  # from the game alone, with the biggest winner first
    due: dict[str, float] = field(default_factory=dict)  # with all else. Below 0 is owed
    payments: list[Payment] = field(default_factory=list)
    kept: float = 0  # for the season pot, and below 0 when that is paid out
    keeper: str = ""
    costs: float = 0
    costs_to: str = ""
    banker: str = ""
    house_cut: float = 0
    difference: float = 0  # shared out or borne: what was left over, or below 0 if short
    findings: list[Finding] = field(default_factory=list)

    @property
    def nights(self) -> list[Night]:
        return [each.night for each in self.money]

    @property
    def title(self) -> str:
        if len(self.money) == 1:
            return self.nights[0].name
        return _("{count} nights").format(count=number(len(self.money), ",.0f"))


class _Ledger:
    """What each party is due, in cents, in the order in which they first appear."""

    def __init__(self, nets: dict[str, float], roster: Sequence[str]) -> None:
        self.due = defaultdict(int, zip(nets, whole_cents(list(nets.values())), strict=True))
        self.players = list(nets)
        self._roster = roster

    def party(self, name: str) -> str:
        """The name as the results spell it."""
        return names.find(name, self.due) or names.find(name, self._roster) or name

    def add(self, name: str, amount: float) -> None:
        self.due[name] += in_cents(amount)

    def charge_equally(self, players: Sequence[str], amount: float) -> None:
        for player, cents in zip(players, equal_parts(in_cents(amount), len(players)), strict=True):
            self.due[player] -= cents

    @property
    def left_over(self) -> float:
        return -sum(self.due.values()) / 100


def _nets(results: Iterable[Result]) -> dict[str, float]:
    profits = defaultdict(list)
    for result in results:
        if math.isnan(result.profit):
            raise XlfuncsError.at(
                result.where,
                _(
                    "nothing says what {player} won or lost; add a Profit column, "
                    "or a Prize column with a Buy-in column or "
                ).format(player=result.player),
                Setting("price", "20", "buy-in"),
            )
        profits[result.player].append(result.profit)
    return {player: round(math.fsum(amounts), 9) for player, amounts in profits.items()}


def _add_nights_costs(ledger: _Ledger, settlement: Settlement, rules: HouseRules) -> None:
    for money in settlement.money:
        results = money.night.results
        players = [result.player for result in results]
        for result in results:
            ledger.add(result.player, or_zero(result.pool_cost) + or_zero(result.shared_cost))
        ledger.charge_equally(players, sum(or_zero(result.shared_cost) for result in results))
        if abs(money.left_over) <= rules.share_out_up_to:
            ledger.charge_equally(players, -money.left_over)
            settlement.difference += money.left_over


def _add_cuts(ledger: _Ledger, settlement: Settlement, rules: HouseRules, house: str) -> None:
    """With no keeper and no banker, the biggest winner holds the pot's share."""
    settlement.kept = round(sum(each.held - each.from_pot for each in settlement.money), 2)
    members = [player for player in settlement.nets if not names.find(player, rules.guests)]
    stand_in = members[0] if members and settlement.kept > 0 else _(THE_POT)
    settlement.keeper = ledger.party(rules.keeper or rules.banker or stand_in)
    ledger.add(settlement.keeper, settlement.kept)

    settlement.costs = round(sum(each.costs for each in settlement.money), 2)
    settlement.costs_to = ledger.party(rules.costs_to or house or rules.banker or _(THE_HOUSE))
    ledger.add(settlement.costs_to, settlement.costs)


def _winners_parts(settlement: Settlement, amount: float) -> dict[str, int]:
    """In cents, in proportion to what each won."""
    won = {player: net for player, net in settlement.nets.items() if net > 0}
    parts = [amount * net / sum(won.values()) for net in won.values()]
    return dict(zip(won, whole_cents(parts), strict=True))


def _difference_question(settlement: Settlement, ledger: _Ledger) -> FindingError:
    """It names the first night that is out, since that is where the slip is."""
    left_over = ledger.left_over
    out = next((each for each in settlement.money if each.left_over), settlement.money[0])
    problem = checks.imbalance(f'"{out.night.name}"', out.left_over or left_over)
    if out.left_over and out.left_over != left_over:
        problem += ", " + checks.imbalance(_("and all the nights' money"), left_over)

    def answer(label: str, name: str, value: str) -> Answer:
        return Answer(label, (Setting(name, value),), is_lasting=name != "difference")

    answers = []
    if left_over > 0:
        asked = _("{imbalance}. If the amounts are right, who takes it?")
        answers.append(answer(_("The house"), "house", _(THE_HOUSE)))
        if len(settlement.money) == 1 and not settlement.kept:
            answers.append(answer(_("The season pot"), "season_pot", f"{left_over:.2f}/night"))
    else:
        asked = _("{imbalance}. If the amounts are right, who bears it?")
    parts = _winners_parts(settlement, left_over)
    if parts and sum(settlement.nets[player] for player in parts) + left_over >= 0:
        first = next(iter(parts))
        label = _("The winners, in proportion: {name} wins {amount}")
        amount = number(settlement.nets[first] + parts[first] / 100)
        answers.append(answer(label.format(name=first, amount=amount), "difference", WINNERS))
    answers.append(answer(_("Everyone, equally"), "difference", EVERYONE))
    one = settlement.banker or next(iter(settlement.nets))
    label = _("{name} alone, or anyone whom you name").format(name=one)
    answers.append(answer(label, "difference", one))
    message = Message.at(out.night.source, asked.format(imbalance=problem))
    return question("money-left-over" if left_over > 0 else "pot-short", message, answers)


def _balance(ledger: _Ledger, settlement: Settlement, terms: SettlingTerms) -> None:
    left_over = ledger.left_over
    if not left_over:
        return
    if terms.house and left_over > 0:
        settlement.house_cut = left_over
        ledger.add(ledger.party(terms.house), left_over)
        return
    if not terms.difference:
        raise _difference_question(settlement, ledger)
    settlement.difference += left_over
    parts = _winners_parts(settlement, left_over)
    if says(terms.difference, WINNERS) and parts:
        for player, cents in parts.items():
            ledger.due[player] += cents
    elif says(terms.difference, EVERYONE) or says(terms.difference, WINNERS):
        ledger.charge_equally(ledger.players, -left_over)
    else:
        ledger.add(ledger.party(terms.difference), left_over)


def _ticked_as_paid(results: list[Result], ledger: _Ledger, meaning: str) -> dict[str, float]:
    """What each tick under a heading such as "Paid?" stands for."""
    ticked = [result for result in results if result.is_marked_paid]
    owed = {player: -cents / 100 for player, cents in ledger.due.items()}
    nights = defaultdict(list)
    for result in results:
        nights[result.player].append(result.is_marked_paid)
    buy_ins: dict[str, float] = defaultdict(float)
    settled: dict[str, float] = defaultdict(float)
    for result in ticked:
        buy_ins[result.player] += result.spend
        settled[result.player] -= result.profit
    settled |= {player: owed[player] for player in settled if all(nights[player])}

    differing = [name for name in settled if abs(buy_ins[name] - settled[name]) >= 0.005]
    if differing and not meaning:
        name = differing[0]
        answers = {
            BUY_IN: _("Has paid in: {name} is still due {amount}"),
            SETTLED: _("Has settled up: {name} is still due {amount}"),
        }
        still_due = {BUY_IN: buy_ins[name] - owed[name], SETTLED: settled[name] - owed[name]}
        raise question(
            "paid-means",
            Message.at(ticked[0].where, _("what has a player done who is marked as paid?")),
            [
                Answer(
                    label.format(name=name, amount=number(still_due[means])),
                    (Setting("paid_means", means),),
                )
                for means, label in answers.items()
            ],
        )
    knows_buy_ins = not any(map(math.isnan, buy_ins.values()))
    return buy_ins if meaning == BUY_IN and knows_buy_ins else settled


def _take_off_what_is_paid(ledger: _Ledger, settlement: Settlement, terms: SettlingTerms) -> None:
    results = [result for night in settlement.nights for result in night.results]
    to_banker = [(result.player, result.paid) for result in results if or_zero(result.paid)]
    to_banker += _ticked_as_paid(results, ledger, terms.paid_means).items()
    made = [*(Payment(name, "", amount) for name, amount in to_banker), *terms.paid]
    for payer, payee, amount in made:
        ledger.add(ledger.party(payer), amount)
        ledger.add(ledger.party(payee or settlement.banker or _(THE_BANK)), -amount)


def _strangers(
    settlement: Settlement, terms: SettlingTerms, roster: Sequence[str]
) -> list[Finding]:
    """A slip in these names would cost someone money. A banker or a keeper need not have played."""
    stated = [("paid", name) for each in terms.paid for name in (each.payer, each.payee)]
    stated += [("shared", name) for name, _amount in terms.shared]
    if not (says(terms.difference, EVERYONE) or says(terms.difference, WINNERS)):
        stated.append(("difference", terms.difference))
    known = [*settlement.nets, *roster, settlement.banker, settlement.keeper, settlement.costs_to]
    known += [terms.house, _(THE_HOUSE)]
    return [
        names.nobody_called(setting, name)
        for setting, name in stated
        if name and names.find(name, known) is None
    ]


def _payments(due: dict[str, int], banker: str, as_in_workbook: bool) -> list[Payment]:
    """Those who owe the most come first. A banker collects, and then pays out."""
    parties, cents = list(due), list(due.values())
    if banker:
        others = [party for party in parties if party != banker]
        owing = sorted((party for party in others if due[party] < 0), key=lambda p: due[p])
        owed = sorted((party for party in others if due[party] > 0), key=lambda p: -due[p])
        return [
            *(Payment(party, banker, -due[party] / 100) for party in owing),
            *(Payment(banker, party, due[party] / 100) for party in owed),
        ]
    found = fewest_payments(cents, looks_ahead=not as_in_workbook)
    found.sort(key=lambda each: (cents[each.payer], each.payer, -cents[each.payee], each.payee))
    return [Payment(parties[payer], parties[payee], amount / 100) for payer, payee, amount in found]


def settle(
    money: list[NightMoney], rules: HouseRules, terms: SettlingTerms, roster: Sequence[str] = ()
) -> Settlement:
    """Raises a question if the money does not balance, and nothing says who makes it good.

    `roster` is a league workbook's. Its payments are then made, so that no group sees two lists.
    """
    nets = _nets(result for each in money for result in each.night.results)
    ledger = _Ledger(nets, roster)
    settlement = Settlement(money, dict(sorted(nets.items(), key=lambda item: -item[1])))
    settlement.banker = rules.banker and ledger.party(rules.banker)
    _add_nights_costs(ledger, settlement, rules)
    _add_cuts(ledger, settlement, rules, terms.house)
    for name, amount in terms.shared:
        ledger.add(ledger.party(name), amount)
        ledger.charge_equally(ledger.players, amount)
    _balance(ledger, settlement, terms)
    _take_off_what_is_paid(ledger, settlement, terms)
    settlement.findings += _strangers(settlement, terms, roster)
    due = ledger.due.items()
    settlement.due = {party: cents / 100 for party, cents in due if cents or party in nets}
    banker = "" if rules.fewest else settlement.banker
    settlement.payments = _payments(ledger.due, banker, as_in_workbook=bool(roster))
    return settlement
