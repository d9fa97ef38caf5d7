"""Random tournaments, written in many ways, come back with pokerkit's values or a question."""

import csv
import io
import random

import pokerkit
import pytest

from xlfuncs.jobs import fill
from xlfuncs.reading.recipe import Recipe
from xlfuncs.request import File, Files

NAMES = [
    *("Dia", "Marco", "Chip", "Player 1", "Tom2", "Ante", "Won", "Primo", "May", "Big Al", "Zé"),
    *(
        "Total Donk",
        "O'Neil",
        "K-H",
        "田中",
        "Soma",
        "Pot Luck",
        "Jin Ko",
        "Mar",
        "X",
        "Bounty Bob",
    ),
]
NOTES = ["", "", "1 rebuy", "late", "Room 1", "2nd time", "owes $20", "3 May"]
TITLES = ["", "Friday game", "Final table 2026", "Chip counts after level 12", "9 January 2026"]
LINES = ["{name} {chips}", "{name}: {chips:,}", "{seat}. {name} - {chips:,}", "{name} = {chips}"]
PRIZES = [500, 300, 200]
SEEDS = range(60)


def readings(text, recipe, questions=2):
    """The values by each way of answering, if that takes no more than two questions."""
    result = fill.run(recipe.request, Files([File("a.csv", text.encode())]))
    if not result.has_failed:
        rows = result.figures[0].as_json()["tables"][0]["rows"]
        return [sorted((row["chips"], round(row["ICM Value"], 6)) for row in rows)]
    answers = result.findings[0].answers if questions else ()
    return [
        reading
        for answer in answers
        for reading in readings(text, recipe.adding(answer.settings), questions - 1)
    ]


def expected(events):
    values = ((s, pokerkit.calculate_icm(PRIZES, s)) for s in map(list, map(dict.values, events)))
    return sorted((c, round(v, 6)) for each in values for c, v in zip(*each, strict=True))


def random_event(dice):
    names = dice.sample(NAMES, dice.randint(3, 6))
    return {name: dice.randint(10, 900) * dice.choice([25, 100]) for name in names}


def random_table(dice):
    """The columns' order, the delimiter, titles, notes and totals change nothing."""
    events = [random_event(dice) for _ in range(dice.randint(1, 3))]
    headers = ["Player", "Chips", *dice.sample(["Notes", "Seat", "BB"], dice.randint(0, 3))]
    headers += ["Event"] * (len(events) > 1)
    dice.shuffle(headers)
    stream = io.StringIO()
    delimiter = dice.choice(",;\t")
    stream.write(dice.choice(TITLES) + "\n")
    writer = csv.DictWriter(stream, headers, extrasaction="ignore", delimiter=delimiter)
    writer.writeheader()
    has_totals = dice.random() < 0.5
    for number, event in enumerate(events, 1):
        for seat, (name, chips) in enumerate(event.items(), 1):
            row = {"Player": name, "Chips": chips, "Event": f"Week {number}", "Seat": seat}
            writer.writerow(row | {"Notes": dice.choice(NOTES), "BB": chips // 200})
        if has_totals:
            writer.writerow({"Player": "Total", "Chips": sum(event.values())})
    return stream.getvalue(), events


def random_list(dice):
    event, form = random_event(dice), dice.choice(LINES)
    lines = [
        form.format(seat=seat, name=name, chips=chips)
        for seat, (name, chips) in enumerate(event.items(), 1)
    ]
    last = dice.choice(["", "Blinds 400/800", f"Total: {sum(event.values())}", "good luck all"])
    return "\n".join([dice.choice(TITLES), *lines, last]), [event]


@pytest.mark.slow
@pytest.mark.parametrize("write", [random_table, random_list])
def test_none_is_wrong_and_few_need_help(write):
    asked = 0
    for seed in SEEDS:
        text, events = write(random.Random(seed))
        found = readings(text, Recipe.stating(payouts="500/300/200"))
        assert expected(events) in found, text
        asked += len(found) > 1
    assert asked <= len(SEEDS) / 10
