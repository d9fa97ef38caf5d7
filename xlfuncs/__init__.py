"""Poker money maths: ICM, deals, Kelly stakes and risk of ruin.

Each spreadsheet function has a lower-case twin here with the same arguments:

>>> from xlfuncs import icm_value
>>> icm_value([12000, 12000, 9000, 3000], 1000, [50, 30, 20]).round(2).tolist()
[310.14, 310.14, 269.16, 110.56]
"""

# Names are loaded when they are first used. Type checkers read __init__.pyi instead, which
# scripts/build_docs.py writes.

from importlib.util import find_spec as _find_spec

from xlfuncs.errors import XlfuncsError

__version__ = "0.3.0"

_FOR_DATAFRAMES = ("add_icm", "league_standings")


def _public_names() -> list[str]:
    from xlfuncs.functions import FUNCTIONS

    return sorted([XlfuncsError.__name__, *_FOR_DATAFRAMES, *map(str.lower, FUNCTIONS)])


def _dataframe_function(name: str) -> object:
    """Without pandas it fails only when called, so that `help` and `import *` still work."""

    def unavailable(*arguments: object, **options: object) -> None:
        raise ImportError(f"{name} needs pandas; install it (on Windows, with a 64-bit Python)")

    try:
        import pandas  # noqa: F401
    except ImportError:
        return unavailable
    from xlfuncs import dataframes

    return getattr(dataframes, name)


def _load(name: str) -> object:
    if name == "__all__":
        return _public_names()
    if name in _FOR_DATAFRAMES:
        return _dataframe_function(name)
    # `from xlfuncs import files` asks here before it imports that module.
    if name.isidentifier() and name.islower() and name[0] != "_" and not _is_module(name):
        from xlfuncs.functions import FUNCTIONS

        if function := FUNCTIONS.get(name.upper()):
            return function.twin
    raise AttributeError(f"module 'xlfuncs' has no attribute {name!r}")


def _is_module(name: str) -> bool:
    return _find_spec(f"xlfuncs.{name}") is not None


def __getattr__(name: str) -> object:
    globals()[name] = found = _load(name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *_public_names()})
