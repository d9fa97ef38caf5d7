"""How long work tells whoever waits for it how far it has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# It is given what is being done, and the share that is finished if that is known. To cancel the
# work, it raises.
Watcher = Callable[[str, float | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(doing: str, finished: float | None = None) -> None:
    if watcher := _watcher.get():
        watcher(doing, finished)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def step(doing: str, finished: float) -> Iterator[None]:
    """One of many steps. Whatever is reported inside the block is shown as this."""
    watcher = _watcher.get()
    report(doing, finished)
    with watching(lambda _doing, _finished: watcher(doing, finished) if watcher else None):
        yield
