"""A spin's table of multipliers, typed as 2=75%/3=20%/10=5% or kept in a file."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from xlfuncs.engine.arrays import Floats
from xlfuncs.errors import Part, XlfuncsError
from xlfuncs.formats import load
from xlfuncs.reading import typed
from xlfuncs.reading.column import Column
from xlfuncs.reading.finding import find_tables
from xlfuncs.reading.recipe import Mark, Recipe
from xlfuncs.reading.subject import Subject
from xlfuncs.reading.vocabulary import Vocabulary
from xlfuncs.request import File

SPIN_ENTRANTS = 3

# No site keeps more than this share of the buy-ins, so a table that says so has a slip.
_MOST_RAKE = 0.2
_WORDS = Vocabulary(
    multiplier="multiplier, multipliers, multiple, prize multiplier, prize pool multiplier",
    frequency="frequency, chance, probability, weight, frequency %, chance %, probability %",
)
_SUBJECT = Subject(_WORDS, is_enough=lambda roles: len(roles) == 2, name_role="multiplier")


@dataclass(frozen=True, eq=False)
class Multipliers:
    multiples: Floats  # of the price, the largest first
    frequencies: Floats

    def refuse_if_unlike(self, entrants: int) -> None:
        average = float(np.average(self.multiples, weights=self.frequencies))
        if not (1 - _MOST_RAKE) * entrants <= average <= entrants * 1.001:
            raise XlfuncsError(
                f"the multipliers average {average:.3g}, and {entrants} entrants pay for a little "
                f"under {entrants}; check the table, or the number of entrants"
            )


def read_multipliers(given: File | str, decimal: Mark | None, where: Part) -> Multipliers:
    if isinstance(given, File):
        document = load.parse(given.content, Path(given.name), _WORDS.match)
        mend = "a table of multipliers needs the columns Multiplier and Frequency"
        table = find_tables(document, _SUBJECT, Recipe.stating(decimal=decimal), mend)[0]
        return _from_columns(table["multiplier"], table["frequency"], table.sheet.title)
    pairs = [item.split("=") for item in given.replace(";", "/").split("/")]
    if any(len(pair) != 2 for pair in pairs):
        form = "give each multiplier with its frequency, as in 2=75%/3=20%/10=5%, or name a file"
        raise XlfuncsError.at(where, form)
    multiples, frequencies = (
        typed.as_column([text.strip() for text in side], where, "item", decimal)
        for side in zip(*pairs, strict=True)
    )
    return _from_columns(multiples, frequencies, where)


def _from_columns(multiplier: Column, frequency: Column, where: Part) -> Multipliers:
    multiples = multiplier.tidied(lambda text: text.strip("xX× ")).numbers()
    frequencies = frequency.numbers()
    if not len(multiples):
        raise XlfuncsError.at(where, "it lists no multipliers")
    for column, numbers in ((multiplier, multiples), (frequency, frequencies)):
        for index in np.flatnonzero(~(numbers > 0)).tolist():
            raise XlfuncsError.at(column.where(index), "give a number above 0")
    if frequency.shows_percent and not math.isclose(frequencies.sum(), 1, abs_tol=0.002):
        fault = f"the chances add up to {frequencies.sum():.2%}; they must make 100%"
        raise XlfuncsError.at(where, fault)
    largest_first = np.argsort(-multiples)
    return Multipliers(multiples[largest_first], frequencies[largest_first])
