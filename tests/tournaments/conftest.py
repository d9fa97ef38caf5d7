from pathlib import Path

import pytest


@pytest.fixture
def fill(run):
    """Fill a file of this text, in which | ends a line."""

    def fill(text, *arguments, name="night.csv"):
        Path(name).write_bytes(text.replace("|", "\n").encode())
        return run("fill", name, "--json", *arguments)

    return fill
