"""Exports of the kinds that are easily misread. Each figure is worked out from the file itself."""

import pytest

from tests.support.results import CASES, asked, bankroll, games_of, net, outcomes, read, write

FILES = CASES / "misread"
WPN = "Transaction ID,Payment Category,Payment Method,Description,Date,Money In,Money Out,Balance"
APP = "starttime,variant,currency,exchangerate,buyin,cashout,netprofit"
LIST = (
    "Date/Time,Tourney,Game,Currency,Buy-In,ReBuys AddOns,Rake,Place,Entries,Prize,"
    "Bounty Awarded,Target ID,Qualified",
    "3/18/2026 8:00:00 PM,6000001,NL Hold'em,USD,10.00,20.00,1.00,7,728,50.00,4.00,,",
    '4/30/2026 4:16:48 AM,6000002,NL Hold\'em,USD,"1,000 FPP",0.00,0.00,3,287,5.00,0.00,,',
)


@pytest.mark.parametrize(
    ("name", "games", "profit", "currency"),
    [
        ("tenth-cent-a", 3, 0.40, "USD"),
        ("reentry-clock-a.txt", 1, 12.5, "EUR"),
        ("play-chips-a", 1, 4, "EUR"),
        ("jackpot-refund-a.xlsx", 1, 28, ""),
        ("half-cents-a.xlsx", 6, -2.10, ""),
        ("app-rates-a.csv", 3, 290, "EUR"),
        ("stray-byte-a.txt", 1, 3, "USD"),
    ],
)
def test_it_is_right_with_no_help(name, games, profit, currency):
    results = read(FILES / name)
    assert (net(results), results.currency, results.warnings) == ((games, profit), currency, [])


def test_hours_run_from_the_start_of_the_tournament():
    assert read(FILES / "reentry-clock-a.txt").records[0].hours == 2.5


def test_bounties_that_only_the_pool_shows_are_pointed_out():
    assert "bounties" in read(FILES / "unlisted-knockouts-a.txt").warnings[0]


def test_every_player_of_a_wpn_summary_is_offered():
    assert outcomes(FILES / "acr-summary-a") == [(1, 14), (1, 5), *[(1, -5.5)] * 4]


def test_the_bankroll_is_the_last_balance():
    assert bankroll(read(FILES / "half-cents-a.xlsx")) == 42.9
    results = read(FILES / "unlisted-deposits-a.xlsx")
    assert (net(results), bankroll(results)) == ((3, -273), 147)
    assert "+300.00 that no row explains" in results.warnings[0]


@pytest.mark.parametrize(("title", "balances"), [("Turbo $1.1", ("", "")), ("Turbo", (20, 18.9))])
def test_half_cents_are_proved_by_the_price_or_by_the_balance(tmp_path, title, balances):
    parts = [("Buy In", 1), ("Fee", 0.08), ("Sit & Crush Jackpot", 0.03)]
    rows = [f"1,Deposit,Deposit,Deposit,09:00:00 2026-02-03,20,0,{balances[0]}"]
    for method, amount in parts:
        moment = "20:00:00 2026-02-03"
        rows.append(f"2,SitGo Tournament,{method},43 {title},{moment},0,{amount},{balances[1]}")
    assert games_of(read(write(tmp_path, WPN, *rows)))[0].cost == 1.1


@pytest.mark.parametrize(
    ("rates", "left_out"), [((1, 0.5), []), ((1, 1), ["CAD"]), ((2, 0.5), ["CAD"])]
)
def test_the_apps_rates_count_only_if_it_is_plain_what_they_are_into(tmp_path, rates, left_out):
    euros = f"2026-03-06 19:00,Cash Game,EUR,{rates[0]},200,350,150"
    dollars = f"2026-03-07 19:00,Cash Game,CAD,{rates[1]},500,900,400"
    results = read(write(tmp_path, APP, euros, dollars), currency="EUR")
    assert (list(results.left_out), net(results)[1]) == (left_out, 150 if left_out else 350)


def test_the_list_of_tournaments_is_checked_against_its_total(tmp_path):
    results = read(write(tmp_path, *LIST, "Total,2,,USD,,,,,,,Net:,$28.00"))
    first = results.records[0]
    assert (net(results), results.warnings) == ((2, 28), [])
    assert (first.cost, first.bounty, first.place, first.entrants) == (31, 4, 7, 728)
    assert first.import_id == "tournament pokerstars 6000001"
    short = read(write(tmp_path, *LIST, "Total,3,,USD,,,,,,,Net:,$17.00"))
    assert "+28.00, not to this total" in short.warnings[0]


def test_a_seat_in_the_list_of_tournaments_is_pointed_out(tmp_path):
    assert "ticket" in read(write(tmp_path, *LIST[:2], LIST[2] + "*")).warnings[0]


def gg(price="$9+$1", pool="$900", listed="$45", total="$45", title="Daily", more=""):
    return (
        f"Tournament #1, {title}, Hold'em No Limit\nBuy-in: {price}\n100 Players\n"
        f"Total Prize Pool: {pool}\nTournament started 2026/05/03 19:00:00\n"
        f"5th : Hero, {listed}\n{more}You received a total of {total}."
    )


def stars(pool="$90.00", prize="$45.00 (50%)", more=""):
    return (
        "PokerStars Tournament #1, No Limit Hold'em\nBuy-In: $9.00/$1.00 USD\n10 players\n"
        f"Total Prize Pool: {pool} USD\nTournament started 2026/03/19 19:18:27 CET\n"
        f"1: wren (Peru), {prize}\nYou finished in 1st place.\n{more}"
    )


def winamax(players=10, place="1st", won="You won 45€", played="1h"):
    return (
        "Winamax Poker - Tournament summary : Soir(9)\nBuy-In : 9€ + 1€\n"
        f"Registered players : {players}\nPrizepool : 90€\nTournament started 2026/03/19 19:00:00\n"
        f"You played {played}\nYou finished in {place} place\n{won}\n"
    )


def tracked(won):
    return (
        "PokerTracker 4 Tournament Summary\nSite: Merge\nTournament #: 7\n"
        "Started: 2026/03/19 19:00:00\nBuyin: $9.00\nFee: $1.00\nPrize Pool: $90.00\nPlayers: 10\n"
        f"Place: 1, Player: Hero, Won: {won},\nPlace: 2, Player: gnu, Won: $45.00,"
    )


@pytest.mark.parametrize("text", [gg(), stars(), winamax(), tracked("$45.00")])
def test_a_summary_that_adds_up_needs_no_help(tmp_path, text):
    results = read(write(tmp_path, text, name="a.txt"))
    assert (net(results), results.warnings) == ((1, 35), [])


@pytest.mark.parametrize(
    ("text", "doubt", "profit"),
    [
        (gg(price="$900+$1"), "cannot make a prize pool", -856),
        (gg(total="$54"), "but a total of 54.00", 44),
        (gg(listed="$4,500", total="$4,500"), "a prize pool of only 900.00", 4490),
        (gg(more="You made 2 rebuys.\n"), "2 rebuys", 35),
        (stars(prize="$54.00 (50%)"), "is not that share", 44),
        (stars(more="You made 1 re-entries for a total of $12.00."), "not at the buy-in", 23),
        (winamax(won="You won 450€"), "a prize pool of only 90.00", 440),
        (winamax(won="Jackpot : 20€"), "Jackpot", -10),
        (tracked("$54.00"), "prizes of 99.00", 44),
    ],
)
def test_a_summary_that_does_not_add_up_is_asked_about(tmp_path, text, doubt, profit):
    file = write(tmp_path, text, name="a.txt")
    assert doubt in asked(file).text
    assert outcomes(file) == [(1, profit), (0, 0)]


@pytest.mark.parametrize(("price", "cost"), [("$1.125+$0.125", 1.25), ("$1,125+$75", 1200)])
def test_three_digits_after_a_mark(tmp_path, price, cost):
    text = gg(price=price, pool=f"${cost * 90:,}", listed="$0", total="$0")
    assert read(write(tmp_path, text, name="a.txt")).records[0].cost == cost


def test_a_later_day_may_have_been_reached_for_nothing(tmp_path):
    assert outcomes(write(tmp_path, gg(title="Main [Day 2]"), name="a.txt")) == [(1, 45), (1, 35)]


def test_a_finish_that_is_written_twice_is_one_entry(tmp_path):
    first = winamax(place="8th", won="")
    repeated = first + winamax(place="8th", won="", played="1h 1min")
    assert net(read(write(tmp_path, repeated, name="a.txt"))) == (1, -10)
    entered_again = first + winamax(players=11, place="8th", won="")
    assert net(read(write(tmp_path, entered_again, name="a.txt"))) == (1, -20)


def test_one_finish_with_two_prizes_is_asked_about(tmp_path):
    file = write(tmp_path, winamax(), winamax(won="You won 40€"), name="a.txt")
    assert "may be a repeat" in asked(file).text


def test_a_knockout_that_names_no_bounties_is_pointed_out(tmp_path):
    knockout = stars().replace("$9.00/", "$9.00/$5.00/")
    assert "bounties" in read(write(tmp_path, knockout, name="a.txt")).warnings[0]
    assert read(tmp_path, accept="bounties").warnings == []
    told = knockout + "You collected 2 bounties for a total of USD 10.00."
    results = read(write(tmp_path, told, name="a.txt"))
    assert (net(results), results.records[0].bounty, results.warnings) == ((1, 40), 10, [])


def test_each_wpn_summary_of_a_tournament_is_an_entry(tmp_path):
    (file,) = (FILES / "acr-summary-a").iterdir()
    for entry in ("E300000411", "E300000412"):
        write(tmp_path, file.read_text(), name=file.name.replace("E300000411", entry))
    assert net(read(tmp_path, only={"Player": "mossbank7"})) == (1, 10.5 - 2 * 5.5)


def test_a_summary_of_another_site_is_never_passed_over(tmp_path):
    write(tmp_path, gg(), name="a.txt")
    write(tmp_path, "Reef Poker Tournament Summary (253843023)", "Buy-In: $5", name="b.txt")
    assert "b.txt" in asked(tmp_path).message
    assert outcomes(tmp_path) == [(1, 35)]
