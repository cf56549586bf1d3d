"""What an answer may take: prices choose the method, and a stopwatch stops it.

Prices are counts of operations, so the same question, limit and seed take the same method on every
machine. The clock has a say only when the time is really up, and then the answer tells of it.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from time import monotonic

from cardodds._core.progress import checkpoint

SECONDS = 20.0

_CHECKPOINT_SECONDS = 0.005
# Prices are a laptop's. A browser's stopwatch runs slow, or it would cut counts that are exact elsewhere.
_SLOWDOWN = 3 if sys.platform == "emscripten" else 1


class TooCostly(Exception):
    """This method cannot count the query within the time or memory allowed."""


class OutOfTime(Exception):
    """The clock stopped the work. It is no `TooCostly`, after which a counter would try another way."""


class Budget:
    """The seconds that some work may take on an ordinary laptop, spent by price and never by the clock."""

    def __init__(self, seconds: float, whole: "Budget | None" = None) -> None:
        self.left = seconds
        self._whole = whole
        self._since_checkpoint = 0.0

    def part(self, seconds: float) -> "Budget":
        """An allowance for one attempt. Whatever the attempt spends is gone from this budget too."""
        return Budget(min(seconds, self.left), self)

    def require(self, seconds: float) -> None:
        """Give up now if work of this price could not be paid for."""
        if seconds > self.left:
            raise TooCostly

    def spend(self, seconds: float, done: float | None = None) -> None:
        """Pay for some work, or give up."""
        self.require(seconds)
        self.left -= seconds
        if self._whole:
            self._whole.spend(seconds, done)
            return
        self._since_checkpoint += seconds
        if self._since_checkpoint > _CHECKPOINT_SECONDS:
            self._since_checkpoint = 0.0
            checkpoint("Counting", done)

    def write_off(self, seconds: float) -> None:
        """Pay for work that is done already, as far as the budget goes."""
        seconds = min(seconds, self.left)
        self.left -= seconds
        if self._whole:
            self._whole.write_off(seconds)


class Deadline:
    """A stopwatch, running from now. `has_cut` is set once it has stopped some work."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.has_cut = False
        self._start = monotonic()
        self._paused_at: float | None = None

    @property
    def elapsed(self) -> float:
        now = monotonic() if self._paused_at is None else self._paused_at
        return (now - self._start) / _SLOWDOWN

    @property
    def left(self) -> float:
        """Negative once the time is up."""
        return self.seconds - self.elapsed

    @property
    def is_paused(self) -> bool:
        return self._paused_at is not None

    def halfway(self) -> "Deadline":
        """For one of an unknown number of searches: with half of what is left, none starves the rest."""
        return Deadline(self.left / 2)

    @contextmanager
    def paused(self) -> Iterator[None]:
        if self.is_paused:
            yield
            return
        self._paused_at = paused_at = monotonic()
        try:
            yield
        finally:
            self._start += monotonic() - paused_at
            self._paused_at = None


class Effort:
    """One calculator's `time_limit`, `exact` and `seed`. Make it first, so that reading is timed too.

    Every query of the answer is counted with this effort or with a `part` of it:

        effort = Effort(2.0)
        curve = [planner.count(query, part) for query, part in zip(queries, effort.parts(len(queries)))]
    """

    def __init__(self, time_limit: float = SECONDS, *, exact: bool = False, seed: int = 0) -> None:
        self.budget = Budget(time_limit)
        self.deadline = Deadline(time_limit)
        self.exact = exact
        self.seed = seed
        # Of the time that is left, how much belongs to this part and not to those after it.
        self.share = 1.0
        # Both are set by `planner.first_figure` alone.
        self.is_rough = False
        self.on_checkpoint: Callable[[], None] | None = None

    def part(self, share: float) -> "Effort":
        """So much of what is left. What the part does not use stays for the rest."""
        part = copy(self)
        part.budget, part.share = self.budget.part(self.budget.left * share), self.share * share
        return part

    def parts(self, number: int) -> Iterator["Effort"]:
        """Even parts for so many queries. Take each only when the one before is counted."""
        for to_come in range(number, 0, -1):
            yield self.part(1 / to_come)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Around work that the limit does not cover, such as dealing boards."""
        with self.deadline.paused():
            yield
