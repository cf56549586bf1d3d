"""Parameters that several calculators take, and what they say and do about the time limit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import TypeVar

from cardodds._calculators.early import early_listener
from cardodds._core.errors import CardOddsError
from cardodds._core.kinds import Flag, Real, Text, Whole
from cardodds._core.parameters import Parameter
from cardodds._engine.effort import SECONDS as SECONDS
from cardodds._engine.effort import Effort, TooCostly
from cardodds._render.answer import Answer

A = TypeVar("A", bound=Answer)

# The seconds of an effort that has no time limit.
NO_LIMIT = 1e7

DECKS = Parameter(
    "Decks", "How many copies of the deck are shuffled together.", Whole(1, 10**6), "COPIES", advanced=True
)
OVER = Parameter(
    "Over how many deals",
    "Also give the chance of at least once in so many deals.",
    Whole(1, 10**18),
    "N",
    advanced=True,
)
CHANCE = Parameter(
    "Chance to reach",
    "The chance to reach, such as 90%.",
    Text(also=(float, Fraction)),
    "PERCENT",
    advanced=True,
)
TIME_LIMIT = Parameter(
    "Time limit",
    "Seconds allowed for the answer. A count that would take longer is estimated.",
    Real(0.01, 3600),
    "SECONDS",
    short="t",
    advanced=True,
)
EXACT = Parameter("Exact only", "Refuse rather than estimate.", Flag(), advanced=True)
SEED = Parameter(
    "Seed", "The same seed gives the same estimate.", Whole(0, 2**63 - 1), "N", short="s", advanced=True
)
FIRST = Parameter(
    "Going first", "Whether you go first (on the play) or second (on the draw).", Flag("second")
)


@contextmanager
def refusing_costly(field: str, *, exact: bool = False) -> Iterator[None]:
    """For a question that cannot be counted in the time, nor estimated unless it must be `exact`."""
    try:
        yield
    except TooCostly:
        mend = "leave out `exact` for an estimate" if exact else "ask a simpler question"
        message = (
            f"This cannot be counted{' exactly' * exact} within the time and memory allowed. "
            f"Raise `time_limit`, or {mend}."
        )
        raise CardOddsError("limit", message, "exact" if exact else field) from None


def with_first_figure(answer: Callable[[Effort], A], effort: Effort) -> A:
    """`answer(effort)`. If that proves slow and someone listens, he first hears it roughly estimated."""
    from cardodds._engine import planner

    listener = early_listener()
    if listener is None:
        return answer(effort)

    def tell(rough: Effort) -> None:
        first = None
        # A few trials may find no deal where the full count will.
        with suppress(CardOddsError, TooCostly):
            first = answer(rough)
        if first is not None:
            listener(first)

    return answer(planner.first_figure(effort, tell))


def estimate_warnings(effort: Effort) -> list[str]:
    """What an answer with estimates in it says of them. A first figure says nothing: more is coming."""
    if effort.is_rough:
        return []
    why = "This has estimates, since an exact count would pass the limits. Try a higher `time_limit`."
    return [why, *clock_warnings(effort)]


def clock_warnings(effort: Effort) -> list[str]:
    """For an answer with estimates in it, which would otherwise repeat."""
    if effort.is_rough or not effort.deadline.has_cut:
        return []
    return ["The clock cut the work short, so the same seed may give other figures next time."]
