import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xlfuncs import XlfuncsError
from xlfuncs.reading import places
from xlfuncs.request import File
from xlfuncs.tournaments.ladders.in_text import from_text
from xlfuncs.tournaments.ladders.stated import from_option


def test_published_ladder(samples):
    ladder = from_option(File("a.txt", (samples / "payouts-ranged.txt").read_bytes()), None)[""]
    assert (len(ladder.amounts), ladder.amounts.sum()) == (1507, 93_399_900)


@pytest.mark.parametrize(
    "text", ["50/30/20", "50% / 30% / 20%", "50,30,20", "50 30 20", "50;30;20"]
)
def test_typed_lists(text):
    ladder = from_option(text, None)[""]
    assert (ladder.amounts / ladder.amounts.sum()).tolist() == pytest.approx([0.5, 0.3, 0.2])


@pytest.mark.parametrize(
    "text",
    [
        "1 500€ pour le 1er, 300€ pour le 2e et 99,50€ pour le 3e",
        "$1,500 for first, $300 for second and $99.50 for third",
        "1.500 € für den 1. Platz, 300 € für den 2. Platz, 99,50 € für den 3. Platz",
        "R$ 1.500,00 para o 1º; R$ 300,00 para o 2º; R$ 99,50 para o 3º",
        "Premi: 1500 euro al primo, 300 al secondo, 99,50 al terzo",
        "1500 para el 1º 300 para el 2º 99,5 para el 3º",
    ],
)
def test_amounts_before_their_places(text):
    assert from_option(text, None)[""].amounts.tolist() == [1500, 300, 99.5]


@pytest.mark.parametrize(
    "content",
    [
        "500\n300\n100\n100",
        "1,500\n2,300\n3,100\n4,100",
        "1. 500\n2. 300\n3.-4. 100",
        "2026 payouts\n1st place: $500\n2nd place: $300\n4th-3rd: $100 each\nTotal: $1,000",
        "1º\tR$ 500,00\n2º\tR$ 300,00\n3º ao 4º\tR$ 100,00",
        "Place,Payout\n3-4,100\n2,300\n1,500\nTotal,1000",
        "Platz;Preisgeld\n1;500\n2;300\nT3;100\nT3;100",
        "1st (50%) = $500 + 9 points\n2nd: Bram, $300\n3rd-4th $100 and a hat",
        "Payouts\n500\n300\n100\n100\n1000",
    ],
)
def test_ladder_files(content):
    assert from_option(File("ladder.txt", content.encode()), None)[""].amounts.tolist() == [
        500,
        300,
        100,
        100,
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1st 50\n2nd 60", "line 2: 2nd place pays more than 1st"),
        ("1st 50\n3rd 20", "line 2: 2nd place is missing"),
        ("1-2 50\n2-3 20", "line 2: 2nd place is listed twice"),
        ("1st 50\n2nd-3ht 20", "line 2"),
        ("1st 50\n2-9999999 1", "over 1,000,000 places"),
        ("1st 50\n2nd -5", "negative"),
        ("1st 50% of $600\n2nd 30% of $600", "line 1"),
        ("1st $50 + $5 bounty\n2nd $20", "line 1"),
        ("nothing here", "no payouts"),
    ],
)
def test_bad_ladders(text, message):
    with pytest.raises(XlfuncsError, match=message):
        from_text(text, "ladder.txt")


@pytest.mark.parametrize("text", ["20/30/50", "500,300,200", "50//20", "0"])
def test_bad_typed_lists(text):
    with pytest.raises(XlfuncsError, match="--payouts"):
        from_option(text, None)


@pytest.mark.slow
@given(st.lists(st.tuples(st.integers(1, 40), st.integers(1, 10**6)), min_size=1), st.randoms())
def test_ranges_in_any_order_read_back(steps, random):
    steps = sorted(steps, key=lambda step: -step[1])
    lines, first = [], 1
    for count, prize in steps:
        ends = dict.fromkeys(map(places.ordinal, (first, first + count - 1)))
        lines.append(f"{'-'.join(random.sample(list(ends), len(ends)))} — ${prize:,}")
        first += count
    random.shuffle(lines)
    expected = [prize for count, prize in steps for _ in range(count)]
    assert from_text("\n".join(lines), "ladder.txt").amounts.tolist() == expected


@pytest.mark.slow
@given(st.lists(st.sampled_from([*"0123-,.:$% \n\n", "st", "Total", "Pool ", "T", "e9"])))
def test_any_text_is_refused_or_a_valid_ladder(pieces):
    with contextlib.suppress(XlfuncsError):
        amounts = from_text("".join(pieces), "ladder.txt").amounts
        assert amounts.min() > 0
        assert (np.diff(amounts) <= 0).all()


@pytest.mark.parametrize(
    "text",
    [
        "1st $1,500, 2nd $300, 3rd $200",
        "1st: 1500 2nd: 300 3rd: 200",
        "3rd 200; 2nd 300; 1st 1500",
        "1=1500,2=300,3=200",
        "1º lugar: R$ 1.500,00 | 2º lugar: R$ 300,00 | 3º lugar: R$ 200,00",
        "1. Platz 1.500 €, 2. Platz 300 €, 3. Platz 200 €",
        "Platz 1: 1500,- Platz 2: 300,- Platz 3: 200,-",
        "1er - 1 500 € / 2e - 300 € / 3e - 200 €",
        "1° 1500€ - 2° 300€ - 3° 200€",
        "Primero 1500 euros, segundo 300 euros y tercero 200 euros",
        "🥇 £1,500 🥈 £300 🥉 £200",
        "Payouts: 1st place - $1500, 2nd place - $300, 3rd place - $200.",
        "1st 1500\n2nd 300\n3rd 200",
        "1.500/300/200",
        "1500 € 300 € 200 €",
        "1500-300-200",
        "#1 $1500 #2 $300 #3 $200",
        "1st: 75% ($1,500), 2nd: 15% ($300), 3rd: 10% ($200)",
    ],
)
def test_pasted_prizes(text):
    assert from_option(text, None)[""].amounts.tolist() == [1500, 300, 200]


def test_a_range_among_pasted_prizes():
    ladder = from_option("1st $500, 2nd - 3rd $100 each, 4th to 5th $50", None)[""]
    assert ladder.amounts.tolist() == [500, 100, 100, 50, 50]
