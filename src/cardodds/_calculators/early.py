"""How a calculator hands a face a first answer, while the final one is still being worked out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from cardodds._render.answer import Answer

Listener = Callable[[Answer], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_boards_listener: ContextVar[Listener | None] = ContextVar("boards_listener", default=None)


def early_listener() -> Listener | None:
    """Who wants first answers. With nobody, spend no work on them."""
    return _listener.get()


@contextmanager
def hearing_early(listener: Listener) -> Iterator[None]:
    """Call `listener` with each first answer. It is a whole answer, whose estimates are marked as ever."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def boards_listener() -> Listener | None:
    """Who wants boards before their odds."""
    return _boards_listener.get() or _listener.get()


@contextmanager
def hearing_boards(listener: Listener) -> Iterator[None]:
    """Send `listener` just the first answers that are boards. A pipe wants those, and no first figure."""
    token = _boards_listener.set(listener)
    try:
        yield
    finally:
        _boards_listener.reset(token)
