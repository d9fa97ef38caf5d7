"""SharkScope and Poker Bankroll Tracker."""

from tests.support.results import CASES, games_of, net, read, refusal, write

SHARKSCOPE = "Network,Player,Game ID,Stake,Date,Rake,Result,Currency,ReEntries/Rebuys"


def test_sharkscope_results_lose_the_first_rake(samples):
    results = read(samples / "sharkscope-en.csv")
    assert (net(results), results.currency, results.warnings) == ((4, 608.5), "USD", [])
    assert "took rake off 3 results (16.00 in all)" in results.notes[1]


def test_a_sharkscope_re_entry_costs_a_buy_in_even_when_it_wins(tmp_path):
    """After a loss, the cost would be right without the count of entries."""
    export = write(tmp_path, SHARKSCOPE, "WPN,hero,7,100,2026-01-01 20:00,9,682,USD,2")
    (game,) = read(export).records
    assert (game.buy_in, game.entries, game.cost, game.cash_out) == (109, 3, 327, 1000)
    assert (game.site, game.import_id) == ("WPN", "sharkscope wpn 7 hero")


def test_an_older_sharkscope_export_lists_each_entry(tmp_path):
    header = "Rede,Jogador,ID do Jogo,Stake,Data,Rake,Resultado,Moeda"
    entry = "WPN,hero,7,10,2026-01-01 20:00,1,-10,USD"
    assert net(read(write(tmp_path, header, entry, entry))) == (2, -22)


def test_a_result_that_may_include_rake_is_refused(tmp_path):
    export = write(tmp_path, "Game ID,Date,Stake,Rake,Result (net)", "1,2026-01-02,5,1,3")
    assert "may or may not include rake" in refusal(export)


def test_currencies_stay_apart_without_a_rate(samples):
    portuguese = samples / "sharkscope-pt.csv"
    results = read(portuguese)
    assert (net(results), results.left_out) == ((2, -88), {"EUR": (1, 1, 189)})
    assert results.warnings[0].endswith("--rate EUR=RATE")
    assert net(read(portuguese, currency="EUR")) == (1, 189)
    assert net(read(portuguese, rates={"EUR": 2})) == (3, 378 - 88)
    assert net(read(portuguese, rates={"USD": 0.5})) == (3, 189 - 44)
    assert "check the rate" in refusal(portuguese, rates={"EUR": 1e200})
    assert net(read(portuguese, samples / "sharkscope-en.csv")) == (5, 575.5)


def test_the_apps_deposits_are_no_profit(samples):
    results = read(samples / "bankroll-tracker-app.csv")
    assert [(r.kind, r.buy_in, r.change, r.site) for r in results.records] == [
        ("Deposit", 1000, 1000, ""),
        ("Tournament", 150, -135, "Casino B"),
        ("Cash", 200, 250, "Club A"),
    ]
    assert games_of(results)[1].hours == 6


def test_the_apps_payouts_costs_and_jackpots(tmp_path):
    header = "starttime,variant,buyin,cashout,netprofit"
    rows = "2026-01-01 10:00,Deposit/Payout,300,0,-300", "2026-01-02 10:00,Tournament,50,0,-70"
    withdrawal, game = read(write(tmp_path, header, *rows)).records
    assert (withdrawal.kind, withdrawal.change, game.buy_in) == ("Withdrawal", -300, 70)
    others = read(CASES / "app-other-rows-a.csv").records
    assert [r.change for r in others if r.kind == "Adjustment"] == [5000, -240]


def details(game):
    return game.title, game.place, game.entrants, f"{game.started:%H:%M}", game.bounty


def test_a_tournaments_name_place_field_start_and_bounty(samples):
    knockout = read(samples / "sharkscope-pt.csv", currency="EUR").records[0]
    assert details(knockout) == ("Noite KO", 1, 150, "20:00", 120)
    live = games_of(read(samples / "bankroll-tracker-app.csv"))[0]
    assert details(live) == ("Freezeout", 90, 160, "20:30", None)
