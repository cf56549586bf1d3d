"""How long work tells a face that it is alive, and how the face stops it.

Stopping is cooperative, with no signals or threads, so it works alike on every system.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, float | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def checkpoint(doing: str, done: float | None = None) -> None:
    """Call this at least ten times a second in long work. `done` runs from 0 to 1 where known."""
    if watcher := _watcher.get():
        watcher(doing, done)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Call `watcher` at each checkpoint. It stops the work by raising an exception."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def also_watching(look: Callable[[], None]) -> Iterator[None]:
    """Like `watching`, for the library's own clock: whoever was watching goes on doing so."""
    outer = _watcher.get()

    def both(doing: str, done: float | None) -> None:
        if outer:
            outer(doing, done)
        look()

    with watching(both):
        yield
