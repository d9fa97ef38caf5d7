"""Reading what `fill` and `icm` found and asked."""

import json

from tests.support.books import column


def findings(result, level):
    return [each for each in json.loads(result.out)["findings"] if each["level"] == level]


def asked(result, *fragments):
    """The options of each answer to the only question."""
    (question,) = findings(result, "question")
    assert result.code == 2
    for fragment in fragments:
        assert fragment in result.err
    return [answer["options"] for answer in question["answers"]]


def valued(result):
    return [value for value in column(result) if value is not None]
