"""PokerStars' audit, and the ledgers of WPN, Bodog and CoinPoker."""

from tests.support.results import SITES, bankroll, games_of, net, read, refusal, write

AUDIT = "Date/Time,Action,Table Name / Player / Tournament #,Game,Account Currency,Amount,Balance"
MARCH = (
    "2026/03/31 8:00 PM,Deposit (Player),1,,USD,50.00,70.00",
    "2026/03/31 9:00 PM,Tournament Registration,4000000011,,USD,-11.00,59.00",
    "2026/03/31 11:00 PM,Table Buy In,Lumina,0.05/0.10 NL,USD,-10.00,49.00",
)
APRIL = (
    "2026/04/01 1:00 AM,Tournament Won,4000000011,,USD,41.00,90.00",
    "2026/04/01 1:30 AM,Leave Table,Lumina,0.05/0.10 NL,USD,12.00,102.00",
)


def test_each_game_of_an_audit():
    games = games_of(read(SITES / "pokerstars-audit.xls"))
    assert [(g.kind, g.buy_in, g.entries, g.cash_out) for g in games] == [
        ("Tournament", 11, 2, 58.68),
        ("Tournament", 13.2, 1, 0),
        ("Sit & Go", 0, 1, 2),
        ("Sit & Go", 1, 1, 0),
        ("Tournament", 3.3, 1, 33),
        ("Tournament", 33, 1, 0),
        ("Cash", 16.5, 1, 21.35),
        ("Cash", 2, 1, 0),
        ("Cash", 2, 1, 3.12),
        ("Tournament", 55, 1, 1284.7),
        ("Tournament", 5.5, 1, 0),
    ]
    assert (games[6].hours, games[0].import_id) == (104 / 60, "tournament pokerstars 4000000011")


def test_what_is_no_game_moves_only_the_bankroll():
    records = read(SITES / "pokerstars-audit.xls").records
    assert [(r.kind, r.change) for r in records if not r.is_game] == [
        ("Deposit", 200),
        ("Adjustment", 3),
        ("Adjustment", -3.5),
        ("Adjustment", -4),
        ("Deposit", 25),
        ("Withdrawal", -40),
        ("Withdrawal", -1000),
    ]


def test_games_run_from_one_export_into_the_next_and_overlaps_count_once(tmp_path):
    march = write(tmp_path, AUDIT, *MARCH, name="march.csv")
    april = write(tmp_path, AUDIT, MARCH[-1], *APRIL, name="april.csv")
    results = read(april, march)
    assert (net(results), bankroll(results), results.warnings) == ((2, 32), 102, [])
    assert results.opening_balance == 20


def test_a_sitting_that_began_before_the_export_is_pointed_out(tmp_path):
    results = read(write(tmp_path, AUDIT, *APRIL))
    assert "has no buy-in here" in results.warnings[0]


def test_a_missing_row_shows_in_the_balance(tmp_path):
    audit = write(tmp_path, AUDIT, *MARCH, APRIL[1])
    results = read(audit)
    assert net(results) == (2, -9)
    (warning,) = results.warnings
    assert "cell G5" in warning
    assert "moves by +41.00" in warning
    assert bankroll(results) == 102
    assert read(audit, accept="balances").warnings == []


def test_a_tournament_entered_again_after_a_refund_costs_once(tmp_path):
    rows = [
        f"2026/03/31 9:0{minute} PM,Tournament {action},4000000011,,USD,{amount},"
        for minute, (action, amount) in enumerate(
            [("Registration", -11), ("Unregistration", 11), ("Registration", -11)]
        )
    ]
    (game,) = read(write(tmp_path, AUDIT, *rows)).records
    assert (game.buy_in, game.entries, game.cash_out) == (11, 1, 0)


def test_each_game_of_a_wpn_history():
    games = games_of(read(SITES / "wpn-financial-history.xlsx"))
    assert [(g.kind, g.cost, g.cash_out) for g in games] == [
        ("Tournament", 33, 33.05),
        ("Tournament", 11, 37.8),
        ("Tournament", 6.6, 0),
        ("Tournament", 0, 0.35),
        ("Cash", 10, 17.9),
        ("Cash", 23.35, 0),
    ]


def test_a_coinpoker_re_entry_belongs_to_its_tournament():
    results = read(SITES / "coinpoker-transactions.csv")
    assert [(g.buy_in, g.entries, g.cash_out) for g in games_of(results)] == [
        (25, 1, 142.5),
        (100, 2, 318.44),
        (50, 1, 0),
    ]
    assert (results.currency, results.left_out) == ("USDT", {})


def test_a_faulty_amount_names_its_cell(tmp_path):
    assert "cell F2" in refusal(write(tmp_path, AUDIT, MARCH[0].replace("50.00", "fifty")))


def test_a_transaction_of_an_unknown_kind_is_pointed_out(tmp_path):
    results = read(write(tmp_path, AUDIT, *MARCH, "2026/04/01 1:00 AM,Flip Won,7,,USD,4.00,53.00"))
    assert (net(results), bankroll(results)) == ((2, -21), 53)
    assert '"Flip Won"' in results.warnings[0]


def test_an_export_that_is_missing_between_two_is_pointed_out(tmp_path):
    march = write(tmp_path, AUDIT, *MARCH[:2], name="march.csv")
    may = write(tmp_path, AUDIT, "2026/05/01 8:00 PM,Deposit,2,,USD,5.00,90.00", name="may.csv")
    assert "starts +26.00 from where" in read(march, may).warnings[0]


def test_a_bounty_is_known_apart_from_the_prize(tmp_path):
    bounty = "2026/03/31 9:30 PM,Reward: Knockout Bounty,4000000011,,USD,2.50,61.50"
    (game,) = games_of(read(write(tmp_path, AUDIT, *MARCH[:2], bounty)))
    assert (game.cost, game.cash_out, game.bounty) == (11, 2.5, 2.5)


def test_a_ledger_in_another_language_does_not_pass_for_a_log(tmp_path):
    header = "Data/Hora,Ação,Valor,T Money,W Money,Saldo"
    audit = write(tmp_path, header, "2026/03/31 9:00 PM,Inscrição,-11.00,0,0,59.00")
    assert "looks like a PokerStars audit" in refusal(audit)
