"""A time limit that is spent by counting operations, so that no answer depends on the clock."""

from cardodds._core.progress import checkpoint
from cardodds._engine.model.query import TooCostly

SECONDS = 20.0

_CHECKPOINT_SECONDS = 0.02


class Budget:
    """The seconds that some work may take on an ordinary laptop."""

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
