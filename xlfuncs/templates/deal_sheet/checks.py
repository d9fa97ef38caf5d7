"""What can be wrong with a deal: problems that stop it, and doubts that are shown with it."""

from xlfuncs.templates.deal_sheet.game import DealGame
from xlfuncs.templates.deal_sheet.layout import Method
from xlfuncs.templates.deal_sheet.split import Split
from xlfuncs.templates.kit import (
    LARGEST_INPUT,
    Cells,
    InputCheck,
    _,
    literal,
    money_text,
    not_a_number,
    phrase,
)


def chop_beats_first_prize(game: DealGame, split: Split) -> str:
    return f"ROUND(MAX({split.chop.all})+{game.reserve}-{game.prize[0]},2)>0"


def holder(game: DealGame, values: Cells) -> str:
    """The name of the player with the largest value."""
    return game.name.at(f"MATCH(MAX({values.all}),{values.all},0)")


def bad_numbers(game: DealGame) -> list[InputCheck]:
    of_players = {
        _("the chip count for {name}"): game.stack,
        _("the bounty on {name}"): game.bounty,
        _("the amount agreed for {name}"): game.agreed,
    }
    single = {
        _("the prize pool"): game.typed_pool,
        _("Left for the winner"): game.typed_reserve,
        _("Round to"): game.typed_unit,
        _("Chips issued"): game.typed_issued,
        _("the save"): game.typed_save,
    }
    label = _("Not a number: {input}")
    return [
        *(
            InputCheck(
                label.format(input=what.format(name="…")),
                typed.any_bad,
                not_a_number(phrase(what, name=game.name.at(typed.first_bad))),
            )
            for what, typed in of_players.items()
        ),
        *(
            InputCheck(label.format(input=what), typed.any_bad, not_a_number(literal(what)))
            for what, typed in single.items()
        ),
        *game.payout_checks,
    ]


def missing_inputs(game: DealGame) -> list[InputCheck]:
    start = _("Type each player's chips on the Deal sheet, then the pool and the payouts.")
    no_chips = _("Fix: at least one player must have chips.")
    no_pool = _("Fix: type the whole prize pool, or type the payouts as amounts of money.")
    no_payouts = _(
        "Fix: type the payouts, such as 50, 30, 20, or give the number of entries on the Pool "
        "sheet."
    )
    return [
        InputCheck(_("No players"), f"{game.players}=0", literal(start)),
        InputCheck(_("No chips"), f"{game.alive}=0", literal(no_chips)),
        InputCheck(
            _("The Pool sheet is needed and wrong"),
            f'AND({game.typed_pool.is_blank},{game.builder.problem}<>"")',
            str(game.builder.problem),
        ),
        InputCheck(_("No prize pool"), f"{game.pool}=0", literal(no_pool)),
        InputCheck(_("No payouts"), f"{game.payout_total}=0", literal(no_payouts)),
    ]


def _at_most(game: DealGame, limit: object) -> str:
    """A limit rounded down, so that typing it is allowed."""
    return game.money(f"ROUNDDOWN(ROUND({limit},6),2)")


def impossible_save(game: DealGame) -> list[InputCheck]:
    no_bubble = _("Fix: every player is paid already, so there is no bubble. Clear the save.")
    too_much = _("Fix: save at most {amount}, or a place would pay more than the one above it.")
    return [
        InputCheck(
            _("Unknown source of the save"),
            f"{game.payer}=0",
            literal(_("Fix: choose from the list where the save is paid from.")),
        ),
        InputCheck(
            _("No bubble"),
            f"AND({game.save}>0,{game.places_paid}>={game.players})",
            literal(no_bubble),
        ),
        InputCheck(
            _("Too large a save"),
            f"{game.save}>{game.most_save}+{game.pool}/10^12",
            phrase(too_much, amount=_at_most(game, game.most_save)),
        ),
    ]


def impossible_terms(game: DealGame, split: Split) -> list[InputCheck]:
    stray = game.seats.column(
        _("A bounty, but no chips"), f"IF(AND({game.bounty.number}>0,{game.chips}=0),1,0)"
    )
    stray_bounty = _(
        "Fix: {name} has a bounty but no chips. Clear the bounty, and pay it to whoever won it."
    )
    unseated = game.seats.column(
        _("Agreed, but no chips typed"), f"IF({game.agreed.is_ok},1-{game.seated},0)"
    )
    stray_amount = _("Fix: {name} has an agreed amount but no chip count. Type the chips.")
    more_than_all = _("Fix: only {amount} is still to be won. Leave less for the winner.")
    too_much = _(
        "Fix: leave at most {amount} for the winner, which is first prize minus second. "
        "To play for more, choose Even split, or type every amount under Agreed."
    )
    needs_method = f"{game.method}<>{Method.EVEN_SPLIT},{game.agreed_count}<{game.players}"
    return [
        InputCheck(
            _("Agreed, but no chips typed"),
            f"SUM({unseated.all})>0",
            phrase(stray_amount, name=holder(game, unseated)),
        ),
        InputCheck(
            _("A bounty, but no chips"),
            f"SUM({stray.all})>0",
            phrase(stray_bounty, name=holder(game, stray)),
        ),
        InputCheck(
            _("Unknown method"),
            f"{game.method}=0",
            literal(_("Fix: choose Split by from its list.")),
        ),
        InputCheck(
            _("Too much left for the winner"),
            f"AND({game.reserve_fits}=0,{needs_method})",
            phrase(too_much, amount=_at_most(game, game.most_reserve)),
        ),
        InputCheck(
            _("More left than there is"),
            f"{game.reserve}>{split.contested}*(1+1/10^12)",
            phrase(more_than_all, amount=_at_most(game, split.contested)),
        ),
        InputCheck(
            _("Too many digits to round"),
            f"AND({game.unit}>0,{game.pool}+{game.total_bounties}>{game.unit}*{LARGEST_INPUT})",
            literal(_("Fix: Round to is too small for a pool of this size. Type a larger unit.")),
        ),
    ]


def wrong_total(game: DealGame, split: Split) -> list[InputCheck]:
    """The amounts stay in sight meanwhile, since people haggle one figure at a time."""
    too_much = _("Fix: the amounts come to {gap} more than the {due} that is to be paid now.")
    too_little = _(
        "Fix: the amounts come to {gap} less than the {due} that is to be paid now. "
        "Share it out, or leave it for the winner."
    )
    figures = {"gap": game.money(f"ABS({split.overpaid})"), "due": game.money(split.due)}
    return [
        InputCheck(_("Too much agreed"), f"{split.overpaid}>0", phrase(too_much, **figures)),
        InputCheck(_("Too little agreed"), f"{split.overpaid}<0", phrase(too_little, **figures)),
    ]


def doubts_about_players(game: DealGame) -> list[InputCheck]:
    uncounted = game.seats.column(
        _("Named, but no chips typed"), f'IF({game.typed_name}="",0,1-{game.seated})'
    )
    miscounted = _(
        "Check: the stacks add up to {counted}, but {issued} chips were issued. "
        "Count again before you pay."
    )
    left_out = _(
        "Check: {name} has no chip count and is left out of the deal. "
        "Type the chips, or clear the name."
    )
    return [
        InputCheck(
            _("The chip count is off"),
            f"{game.extra_chips}<>0",
            phrase(
                miscounted, counted=f"FIXED({game.total_chips},0)", issued=f"FIXED({game.issued},0)"
            ),
        ),
        InputCheck(
            _("Named, but no chips typed"),
            f"SUM({uncounted.all})>0",
            phrase(left_out, name=holder(game, uncounted)),
        ),
    ]


def doubts_about_prizes(game: DealGame, split: Split) -> list[InputCheck]:
    total, built = game.payout_total, game.builder.pool
    best_busted = game.in_play.at(f"MIN({game.alive}+1,{game.in_play.count})")
    worst_busted = game.in_play.at(f"MAX(1,{game.players})")
    scaled = _(
        "Check: the payouts add up to {total}, not to 100 or the whole pool. "
        "They have been scaled to fit the pool."
    )
    two_pools = _(
        "Check: the Pool sheet comes to {amount}, but the pool typed below is used. "
        "Clear it to use the Pool sheet."
    )
    shared = _(
        "Check: players on 0 share the last prizes equally. If one went out earlier, "
        "clear that row: their prize then counts as already paid."
    )
    too_high = _("Check: {name} can end up with more than first prize. Capped chop prevents that.")
    return [
        InputCheck(
            _("The payouts have an odd total"),
            f"AND(ROUND({total}-1,4)<>0,ROUND({total}-100,2)<>0,ROUND({total}-{game.pool},2)<>0)",
            phrase(scaled, total=money_text(total)),
        ),
        InputCheck(
            _("The two pools differ"),
            f"AND({built}>0,ROUND({built}-{game.pool},2)<>0)",
            phrase(two_pools, amount=money_text(built)),
        ),
        InputCheck(
            _("Busted players share unequal prizes"),
            f"AND({game.players}>{game.alive}+1,{best_busted}>{worst_busted})",
            literal(shared),
        ),
        InputCheck(
            _("The deal beats first prize"),
            f"AND({game.method}={Method.CHIP_CHOP},{game.agreed_count}=0,"
            f"{chop_beats_first_prize(game, split)})",
            phrase(too_high, name=holder(game, game.chips)),
        ),
    ]
