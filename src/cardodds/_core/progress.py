"""How long work tells a face that it is alive, and how the face stops it.

Stopping is cooperative, with no signals or threads, so it works alike on every system.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, float | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)
_latest: ContextVar[tuple[str, float | None] | None] = ContextVar("latest", default=None)


def checkpoint(doing: str, done: float | None = None) -> None:
    """Call this at least ten times a second in long work. `done` runs from 0 to 1 where known."""
    if watcher := _watcher.get():
        _latest.set((doing, done))
        watcher(doing, done)


def heartbeat(doing: str) -> None:
    """A checkpoint for a step that cannot tell how far the whole has come. It repeats the last, if any."""
    checkpoint(*(_latest.get() or (doing, None)))


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Call `watcher` at each checkpoint. It stops the work by raising an exception."""
    token, latest = _watcher.set(watcher), _latest.set(None)
    try:
        yield
    finally:
        _watcher.reset(token)
        _latest.reset(latest)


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
