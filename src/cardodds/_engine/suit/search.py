"""The best result for given weights, by branch and bound over declarer's turns in one round.

The defenders' choice ties the turns together: a layout is won only if it is won after every card
that they might play from it. So one option is picked at each turn, and the losers are united.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf
from operator import mul

from cardodds._core.progress import checkpoint
from cardodds._engine.effort import Deadline
from cardodds._engine.suit.fronts import ANY_LOSERS, result_of
from cardodds._engine.suit.tree import Option, Turn, double_dummy, within

_BITS = bytes(byte.bit_count() for byte in range(256))
_COSTS_KEPT = 100_000
# Choosing among lines with the same chance needs no proof, so it gets steps and not seconds.
_TIE_BREAK_STEPS = 100


class Goal:
    """To fail as seldom as can be, where more than `spare` losers is failure; then, the fewest losers.

    With `spare` None only the losers count.
    """

    def __init__(self, weights: Sequence[int], spare: int | None) -> None:
        self.weights = weights
        self.spare = spare
        self.total = sum(weights)
        limit = ANY_LOSERS if spare is None else spare
        self._fatal = result_of(limit + 1 for _ in weights) & ~result_of(limit for _ in weights)
        self.harmless = result_of(ANY_LOSERS for _ in weights) & ~self._fatal
        self._failure_cost = ANY_LOSERS * self.total
        self._costs: dict[int, int] = {}

    def losers(self, result: int) -> int:
        """The losers, weighted."""
        return sum(map(mul, self.weights, result.to_bytes(len(self.weights), "little").translate(_BITS)))

    def failing(self, result: int) -> int:
        """One bit for each layout in which a result fails."""
        return result & self._fatal

    def failures(self, result: int) -> int:
        """The weight of the layouts in which a result fails."""
        return self.losers(self.failing(result))

    def cost(self, result: int) -> int:
        """Lower is better. Costs add up over results that share no bit."""
        if (cost := self._costs.get(result)) is None:
            if len(self._costs) > _COSTS_KEPT:
                self._costs.clear()
            cost = self._costs[result] = self.failures(result) * self._failure_cost + self.losers(result)
        return cost


@dataclass(frozen=True)
class Found:
    """A result that some plan has. If time ran out, no plan has a better one than `bound`."""

    result: int
    bound: int | None = None


def fewest_losers(turn: Turn, goal: Goal, deadline: Deadline, known: Iterable[int]) -> Found:
    """The result with the most tricks on average. It is no worse than those already `known`."""
    return _Search(goal, deadline, known).found(turn, 0)


def fewest_failures(turn: Turn, goal: Goal, deadline: Deadline, known: Iterable[int]) -> Found:
    """The best chance. The result is right only as to which layouts fail; `fill_in` gives the rest."""
    return _Search(goal, deadline, (result | goal.harmless for result in known)).found(turn, goal.harmless)


def nearest_rival(turn: Turn, goal: Goal, deadline: Deadline, result: int) -> Found | None:
    """As `fewest_failures`, among the plans that succeed somewhere that `result` fails."""
    dealt = result_of(ANY_LOSERS if weight else 0 for weight in goal.weights)
    search = _Search(goal, deadline, to_save=goal.failing(result) & dealt)
    return search.run(turn, goal.harmless)


def fill_in(turn: Turn, goal: Goal, result: int) -> int:
    """A whole result that fails only where `result` does, with as few losers as a short search finds."""
    allowed = _pruned(turn, result | goal.harmless)
    return _Search(goal, Deadline(inf), steps=_TIE_BREAK_STEPS).found(allowed, 0).result


def improve(turn: Turn, goal: Goal, result: int) -> int:
    """A whole result, or a better one if a short search finds it."""
    return _Search(goal, Deadline(inf), [result], steps=_TIE_BREAK_STEPS).found(turn, 0).result


def _pruned(turn: Turn, limit: int) -> Turn:
    return tuple(
        Option(option.losers, tuple(_pruned(later, limit) for later in option.turns))
        for option in turn
        if within(option, limit)
    )


class _Search:
    def __init__(
        self,
        goal: Goal,
        deadline: Deadline,
        known: Iterable[int] = (),
        *,
        steps: float = inf,
        to_save: int | None = None,
    ) -> None:
        self.goal, self.deadline, self.steps, self.to_save = goal, deadline, steps, to_save
        self.result: int | None = None
        self.cost = inf
        self.has_dived = False
        self.unexplored: int | None = None
        for result in known:
            self.offer(result)

    def offer(self, result: int) -> None:
        if (cost := self.goal.cost(result)) < self.cost:
            self.result, self.cost = result, cost

    def run(self, turn: Turn, losers: int) -> Found | None:
        """Search on from these losers. Bits that are set from the start take no part in the choice."""
        self._explore(losers, [turn])
        if self.result is None:
            return None
        is_open = self.unexplored is not None and self.goal.cost(self.unexplored) < self.cost
        return Found(self.result, self.unexplored if is_open else None)

    def found(self, turn: Turn, losers: int) -> Found:
        found = self.run(turn, losers)
        assert found is not None, "only the search for a rival stops before it has a result"
        return found

    def _explore(self, losers: int, turns: list[Turn]) -> None:
        checkpoint("Comparing lines")
        self.steps -= 1
        if (narrowed := self._narrow(losers, turns)) is None:
            self.has_dived = True
            return
        losers, turns = narrowed
        if not turns:
            self.has_dived = True
            self.offer(losers)
            return
        if self._must_stop():
            least = losers if self.unexplored is None else self.unexplored
            self.unexplored = min(least, losers, key=self.goal.cost)
            return
        # The turn that must cost most goes first: it raises the bound soonest.
        turn = max(turns, key=lambda turn: self.goal.cost(turn[0].losers & ~losers))
        turns.remove(turn)
        for option in turn:
            self._explore(losers | option.losers, [*turns, *option.turns])

    def _must_stop(self) -> bool:
        # The first dive always ends, so that even a hurried search has a line of its own to offer.
        if not self.has_dived and self.to_save is None:
            return False
        return self.steps < 0 or self.deadline.left <= 0

    def _narrow(self, losers: int, turns: list[Turn]) -> tuple[int, list[Turn]] | None:
        """Drop the options that cannot beat the best so far, and take on the losers that the rest share."""
        while True:
            room, before, waiting, turns = self.cost - self.goal.cost(losers), losers, turns, []
            if room <= 0 or self._saves_nothing(losers):
                return None
            for turn in waiting:
                options = self._worth_trying(turn, before, room)
                if not options:
                    return None
                losers |= double_dummy(options)
                turns += options[0].turns if len(options) == 1 else [options]
            if losers == before:
                return None if self._least_to_come(losers, turns) >= room else (losers, turns)

    def _worth_trying(self, turn: Turn, losers: int, room: float) -> Turn:
        """The options that are cheap enough and that no cheaper one makes needless, cheapest first."""
        cost, fresh = self.goal.cost, ~losers
        options: list[Option] = []
        finished: list[int] = []
        for option in sorted(turn, key=lambda option: cost(option.losers & fresh)):
            extra = option.losers & fresh
            if cost(extra) >= room:
                break
            if not any(other | extra == extra for other in finished):
                options.append(option)
                if not option.turns:
                    finished.append(extra)
        return tuple(options)

    def _least_to_come(self, losers: int, turns: list[Turn]) -> int:
        """A lower bound on the further cost, in which no loser is counted for two turns."""
        cost, fresh, least = self.goal.cost, ~losers, 0
        for turn in sorted(turns, key=lambda turn: -cost(turn[0].losers & ~losers)):
            if cheapest := min(cost(option.losers & fresh) for option in turn):
                least += cheapest
                for option in turn:
                    fresh &= ~option.losers
        return least

    def _saves_nothing(self, losers: int) -> bool:
        return self.to_save is not None and losers | self.to_save == losers
