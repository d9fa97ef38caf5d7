"""Each limit that the reader goes by, from just inside it and from just outside."""

import pytest

from tests.support.leagues import season_of


def said(rows, *options):
    return [(finding.level, finding.code) for finding in season_of(rows, *options).findings]


def asks(code):
    return [("question", code)]


def warns(code):
    return [("warning", code)]


def grid(*nights, headers=None):
    headers = headers or [f"Week {number}" for number in range(1, len(nights) + 1)]
    return [["Player", *headers], *map(list, zip("ABCDE", *nights, strict=False))]


def pots(*prizes):
    """Two players pay 50 each on each night."""
    nights = ([[n, "A", 50, prize], [n, "B", 50, 0]] for n, prize in enumerate(prizes, 1))
    return [["Game", "Player", "Buy-in", "Prize"], *(row for night in nights for row in night)]


@pytest.mark.parametrize(
    ("prizes", "expected"),
    [
        ((100.05,), []),  # rounding
        ((100.06,), warns("unbalanced")),
        ((50, 50), []),  # the largest cut
        ((49, 49), warns("unbalanced")),
        ((90, 90), []),  # it takes two nights to show a cut
        ((90,), warns("unbalanced")),
        ((88.87, 88.87), warns("unbalanced")),  # no house keeps 11.13%
    ],
)
def test_what_a_night_may_keep_back(prizes, expected):
    assert said(pots(*prizes)) == expected


@pytest.mark.parametrize(("again", "level"), [("AB", "warning"), ("ABC", "question")])
def test_how_many_repeated_names_pass_for_re_entries(again, level):
    names = "ABCDEFGH"[: 10 - len(again)] + again
    rows = [["Player", "Points"], *([name, 10 + index**2] for index, name in enumerate(names))]
    assert said(rows) == [(level, "repeated-names")]


@pytest.mark.parametrize(("most", "expected"), [(75, asks("grid-lines")), (76, [])])
def test_a_column_far_beyond_the_nights_is_none_of_them(most, expected):
    rows = grid([25, 18, 15], [18, 25, 15], [most, 31, 7], headers=["Week 1", "Week 2", "Mojo"])
    assert said(rows) == expected


@pytest.mark.parametrize(("last", "expected"), [(12, []), (13, warns("odd-places"))])
def test_how_far_places_may_run_where_guests_are_always_left_out(last, expected):
    nights = ([[n, "A", 1], [n, "B", place]] for n, place in enumerate((4, 4, last), 1))
    assert said([["Game", "Player", "Place"], *(r for night in nights for r in night)]) == expected


@pytest.mark.parametrize(("middle", "is_offered"), [(4, True), (5, False)])
def test_how_large_figures_may_be_and_still_be_offered_as_places(middle, is_offered):
    (finding,) = season_of(grid([2, middle, 7], [middle, 9, 3])).findings
    assert (["--grid", "places"] in [a.options for a in finding.answers]) == is_offered


@pytest.mark.parametrize(("fourth", "expected"), [(12, []), ("", asks("grid-holds"))])
def test_how_many_must_score_for_figures_to_be_points(fourth, expected):
    rows = grid([25, 18, 15, fourth, ""], ["", fourth, 25, 18, 15])
    assert said(rows) == expected


@pytest.mark.parametrize(("nights", "expected"), [(2, []), (3, asks("running"))])
def test_how_many_nights_must_rise_to_look_like_running_totals(nights, expected):
    rows = grid(*([10 * n, 7 * n, 4 * n] for n in range(1, nights + 1)))
    assert said(rows, "--grid", "points") == expected


@pytest.mark.parametrize(("middle", "expected"), [(4.1, asks("running")), (4.0, [])])
def test_how_small_the_steps_of_running_profits_are(middle, expected):
    # The steps' squares are 69.62 of the figures' 116.81, and then 72 of 116.
    assert said(grid([10, -10], [middle, -middle], [10, -10])) == expected


@pytest.mark.parametrize(("players", "nights"), [(2, 3), (3, 2)])
def test_how_many_players_it_takes_to_show_that_a_night_is_a_sum(players, nights):
    points = {"Crown": (9, 5, 2), "Garage": (4, 8, 1), "Attic": (13, 13, 3)}
    rows = [[n, p, own[i]] for n, own in points.items() for i, p in enumerate("ABC"[:players])]
    assert len(season_of([["Event", "Player", "Points"], *rows]).nights) == nights


@pytest.mark.parametrize(("most", "expected"), [(20, []), (21, asks("high-points"))])
def test_how_far_ahead_a_table_may_be_and_still_be_a_night(most, expected):
    tables = {"Crown": (10, 6, 3), "Garage": (3, 10, 7), "Attic": (most, 4, 9)}
    blocks = (
        [[t], ["Player", "Points"], *zip("ABC", own, strict=True), []] for t, own in tables.items()
    )
    assert said([row for block in blocks for row in block]) == expected


@pytest.mark.parametrize(("total", "expected"), [(43.5, []), (43.6, warns("totals"))])
def test_how_far_the_files_own_total_may_be_rounded(total, expected):
    rows = grid([25, 18, 15], [18, 25, 15], [total, 43, 30], headers=["Week 1", "Week 2", "Total"])
    assert said(rows) == expected


@pytest.mark.parametrize(("later", "nights"), [("04:00", 1), ("04:01", 2)])
def test_how_long_a_pause_ends_a_logged_night(later, nights):
    def game(moment, one, other):
        actions = (("Buy-in", one), ("Buy-in", other), ("Eliminated", other))
        return [[moment, *action] for action in actions]

    rows = [*game("2026-01-09 20:00", "A", "B"), *game(f"2026-01-10 {later}", "C", "D")]
    assert len(season_of([["Time", "Action", "Player"], *rows]).nights) == nights


@pytest.mark.parametrize(
    ("line", "expected"), [("Big Tom Smith", asks("list-line")), ("Thanks for coming all", [])]
)
def test_how_long_a_line_in_a_list_may_be_and_still_be_a_name(line, expected):
    assert said(f"1. Ana|2. Ben|{line}") == expected


@pytest.mark.parametrize(("facts", "is_named"), [(3, True), (4, False)])
def test_how_tall_a_header_may_be(facts, is_named):
    rows = [["", "Week 1", "", "Week 2", ""], *[["Pot", 40, "", 60, ""]] * facts]
    rows += [["", "Place", "Points", "Place", "Points"], ["A", 1, 9, 2, 5], ["B", 2, 5, 1, 9]]
    assert any(night.name == "Week 1" for night in season_of(rows).nights) == is_named


@pytest.mark.parametrize(("rebuys", "expected"), [(12, asks("count-or-cost")), (13, [])])
def test_how_many_rebuys_could_be_a_count(rebuys, expected):
    assert said(f"Player,Place,Buy-in,Rebuys|A,1,20,0|B,2,20,{rebuys}") == expected
