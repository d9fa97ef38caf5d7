"""The right half of the dashboard: the headline, the verdict, and what they are judged from."""

from xlfuncs.bankroll.figures import wording
from xlfuncs.bankroll.tracker.layout import EARLIEST_DAY, LATEST_DAY, RISK_KIND, RISK_SINCE
from xlfuncs.templates.kit import Page, Tone, _, date_rule, list_rule, literal, phrase
from xlfuncs.templates.tracker import settings
from xlfuncs.templates.tracker.addresses import ROW
from xlfuncs.templates.tracker.headline import Headline
from xlfuncs.templates.tracker.looks import MONEY, SIGNED, WHOLE, chance_format, draw_tile
from xlfuncs.templates.tracker.risk import RiskCells
from xlfuncs.templates.tracker.sample import Judged
from xlfuncs.templates.tracker.stakes import Move
from xlfuncs.templates.tracker.summary import WholeLog

_SAMPLE_TOP, _CHOICES_TOP = 11, 19
_RISK = f"IFERROR(ROUND(100*{settings.ACCEPTED_RISK.name},2),0)"


def draw(page: Page, whole_log: WholeLog, judged: Judged, risk: RiskCells, move: Move) -> None:
    _draw_headline(page, judged, risk.headline)
    _draw_verdict(page, whole_log, judged, risk.headline, move)
    _draw_sample(page, whole_log, judged)
    _draw_choices(page, whole_log)


def _draw_headline(page: Page, judged: Judged, headline: Headline) -> None:
    on_trial = literal(_("Ruin, with the trial bankroll"))
    label = f"IF(ISNUMBER({settings.TRIAL_BANKROLL.name}),{on_trial},{literal(_(wording.RUIN))})"
    ruin = f'IF({judged.is_funded},{headline.ruin},"")'
    draw_tile(page, "J", label, ruin, chance_format(), "RiskOfRuin")
    needed = f'IF({judged.is_enough},{headline.needed},"")'
    draw_tile(page, "K", phrase(_(wording.NEEDED), risk=_RISK), needed, WHOLE, "BankrollNeeded")
    stake = f'IF({judged.is_funded},{headline.stake},"")'
    draw_tile(page, "L", phrase(_(wording.STAKE), risk=_RISK), stake, MONEY, "SuitedStake")
    tone = f"IF(RiskOfRuin>{settings.ACCEPTED_RISK.name},{Tone.BAD},{Tone.GOOD})"
    page.colour("J3:J4", f"IF(ISNUMBER(RiskOfRuin),{tone},{Tone.PLAIN})", "I4")


def _draw_verdict(
    page: Page, whole_log: WholeLog, judged: Judged, headline: Headline, move: Move
) -> None:
    unfunded = literal(
        _("For a risk of ruin, log a deposit or set a starting bankroll on Settings.")
    )
    why_none = phrase(
        _(wording.DOUBT_OUTWEIGHS_RISK), risk=_RISK, doubt=f"FIXED(100*{headline.doubt},1)"
    )
    verdict = (
        f'{judged.verdict}&IF({headline.doubt}>0," "&{why_none},"")&{move.sentence}'
        f'&IF(AND({judged.is_enough},NOT({judged.is_funded}))," "&{unfunded},"")'
    )
    text = f'IF({whole_log.is_ready},IF({judged.problem}<>"",{judged.problem},{verdict}),"")'
    is_bad = f'OR({judged.problem}<>"",AND({judged.is_enough},{headline.is_losing}))'
    is_good = f"AND({judged.is_funded},{judged.is_proven},NOT({move.is_found}))"
    tone = f"IF({is_bad},{Tone.BAD},IF({is_good},{Tone.GOOD},{Tone.WARNING}))"
    page.message("J6:L10", text, f"IF({whole_log.is_ready},{tone},{Tone.PLAIN})", "Verdict")


def _draw_sample(page: Page, whole_log: WholeLog, judged: Judged) -> None:
    games, mean = judged.games, judged.mean
    drawdown = f"IF({whole_log.last_step}>0,MAX({ROW.drawdown.all}),{literal(_('sort the log'))})"
    page.section(5, "JKL", _("What your games say"))
    # Label, defined name, when it is shown, formula and number format.
    lines = (
        (_("Games judged"), "RiskGames", f"{games}>0", games, WHOLE),
        (_("Win rate per game"), "", f"{games}>0", mean, SIGNED),
        (_("95% interval of it, from"), "WinRateLow", f"{games}>1", judged.least_rate, SIGNED),
        (
            _("95% interval of it, to"),
            "WinRateHigh",
            f"{games}>1",
            f"{mean}+{judged.margin}",
            SIGNED,
        ),
        (
            _("Chance that you are a winning player"),
            "WinningChance",
            f"AND({judged.is_enough},NOT({judged.is_steady}))",
            f"NORMSDIST({mean}/{judged.error})",
            f"[>0.999]{literal(_('over 99.9%'))};{chance_format()}",
        ),
        (_("Largest drawdown"), "LargestDrawdown", f"{games}>0", drawdown, MONEY),
    )
    for row, (label, name, is_shown, figure, pattern) in enumerate(lines, _SAMPLE_TOP):
        page.put(f"J{row}:K{row}", label, page.styles("cell"))
        style = page.styles("cell", "right", num_format=pattern)
        page.put(f"L{row}", f'=IF({is_shown},{figure},"")', style, name)
    note = _("Tournaments swing at least as their fields imply. Set your usual fields on Settings.")
    row = _SAMPLE_TOP + len(lines)
    page.put(f"J{row}:L{row}", note, page.styles("note", shrink=True))


def _draw_choices(page: Page, whole_log: WholeLog) -> None:
    styles, top = page.styles, _CHOICES_TOP
    page.headers(top, {"J": _("Your choices"), "K": "", "L": ""}, left="J")
    numbers = (settings.LAST_GAMES, settings.TRIAL_BANKROLL, settings.ACCEPTED_RISK)
    labels = [_("Judge this kind of game"), _("Only since this date")]
    for row, label in enumerate([*labels, *(_(number.label) for number in numbers)], top + 1):
        page.put(f"J{row}:K{row}", label, styles("cell"))
    kind, since = f"L{top + 1}", f"L{top + 2}"
    chosen = styles("input", "text", "right", bold=True, shrink=True)
    page.put(kind, _(settings.ALL_GAMES_WORD), chosen, RISK_KIND)
    page.validate(kind, list_rule(whole_log.risk_menu, _("Choose a kind of game from the list.")))
    page.put(since, "", styles("input", "date", "right"), RISK_SINCE)
    page.validate(since, date_rule(_("Type a date, like 2026-03-31."), EARLIEST_DAY, LATEST_DAY))
    for row, number in enumerate(numbers, top + 3):
        page.number_input(f"L{row}", number)
    page.sheet.set_selection(kind)
