"""The spreadsheet functions. Every module here is searched for declarations."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from xlfuncs.functions.declaration import DECLARED, Argument, Function

__all__ = ["FUNCTIONS", "Argument", "Function"]

# The reference's order. A module that is not named here follows these, in alphabetical order.
_FIRST_MODULES = (
    *("icm", "deals", "side_deals", "settling", "bubble"),
    *("kelly", "ruin", "outlook", "ranges"),
)


@cache
def _module_names() -> list[str]:
    found = sorted(module.name for module in pkgutil.iter_modules(__path__))
    others = [name for name in found if name not in _FIRST_MODULES]
    return [f"{__name__}.{name}" for name in (*_FIRST_MODULES, *others)]


class _Functions(Mapping[str, Function]):
    """Every function by its name in a sheet. Asking for one loads no more than it takes."""

    def __getitem__(self, name: str) -> Function:
        for module in _module_names():
            if name in DECLARED:
                break
            import_module(module)
        return DECLARED[name]

    def __iter__(self) -> Iterator[str]:
        modules = _module_names()
        for module in modules:
            import_module(module)
        return iter(sorted(DECLARED, key=lambda name: modules.index(DECLARED[name].module)))

    def __len__(self) -> int:
        return sum(1 for _ in self)


FUNCTIONS: Mapping[str, Function] = _Functions()
