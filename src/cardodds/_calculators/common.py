"""Parameters that several calculators take, and the refusal that goes with the time limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from cardodds._core.errors import CardOddsError
from cardodds._core.kinds import Real, Text, Whole, read_pair
from cardodds._core.parameters import Parameter
from cardodds._engine.effort import SECONDS as SECONDS
from cardodds._engine.model.query import TooCostly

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
    "Seconds of work allowed. Past it the answer is an estimate.",
    Real(0.01, 3600),
    "SECONDS",
    short="t",
    advanced=True,
)
VACANT = Parameter(
    "Vacant places",
    "How many unknown cards West and East each hold, such as 6,11 once a side suit has split 7-2.",
    Text(also=(tuple, list)),
    "WEST,EAST",
    advanced=True,
)


def read_vacant(vacant: object, most: int = 13) -> tuple[int, int]:
    """West's and East's places, from the `VACANT` parameter."""
    return read_pair(vacant, "vacant", Whole(0, most), "6,11")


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
