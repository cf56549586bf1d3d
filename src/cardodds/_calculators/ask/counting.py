"""Makes a query of a problem and one deck, and has the planner count it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardodds._calculators.ask.figures import Point
from cardodds._calculators.ask.problem import Problem
from cardodds._core.errors import CardOddsError
from cardodds._core.probability import Quantity
from cardodds._engine import planner
from cardodds._engine.effort import Effort
from cardodds._engine.model import expressions as ex
from cardodds._engine.model import results
from cardodds._engine.model.query import Counts, Query
from cardodds._engine.mulligans import Mulligans, Redraw
from cardodds._language.placing import Placed, place
from cardodds._language.sizes import check_size


@dataclass(frozen=True)
class Counted:
    """The query's first statistic is the question. With no statistic, its condition is."""

    query: Query
    counts: Counts

    def point(self, value: int, statistic: int, problem: Problem) -> Point:
        if not self.query.statistics:
            return Point(value, results.chance(self.counts), None)
        chance = results.chance_of(self.counts, statistic) if problem.claim else None
        return Point(value, chance, None if problem.is_yes_no else results.mean(self.counts, statistic))

    def figure(self, problem: Problem) -> Quantity:
        """The chance, or else the mean."""
        point = self.point(0, 0, problem)
        figure = point.probability or point.mean
        assert figure is not None
        return figure

    def curve(self, problem: Problem) -> tuple[Point, ...] | None:
        return tuple(self.point(turn, 1 + i, problem) for i, turn in enumerate(problem.by_turn)) or None


def _place(problem: Problem, copies: Sequence[int]) -> Placed:
    placed = place(problem.seen, problem.setting, problem.layout, copies, problem.roots)
    # The piles only grow from turn to turn, so the last turn has the largest numbers.
    widest = (*problem.asked, *list(problem.by_turn.values())[-1:])
    check_size([value.node for value in widest], placed.dealing, "question")
    check_size([problem.given.node] if problem.given else [], placed.dealing, "given")
    check_size(problem.policy.tests, placed.dealing, "keep")
    return placed


def count(problem: Problem, copies: Sequence[int], effort: Effort) -> Counted:
    placed, rule = _place(problem, copies), problem.policy.rule
    given = [problem.given.node] if problem.given else []
    if isinstance(rule, Redraw):
        gone = tuple(pile for pile, parent in placed.parents.items() if parent is None)
        if gone or all(each.pile is None for each in problem.seen):
            rule = Redraw(placed.widened([rule.keep])[0], gone, placed.condition)
        else:
            # Dealing again until a hand will do is the same as being given that it does.
            given, rule = [*given, rule.keep], None
    elif rule and placed.parents:
        message = "With mulligans, name the cards that are known or gone: the question tells them apart."
        raise CardOddsError("conflict", message, problem.seen[0].field)
    condition = ex.all_of(placed.condition, *placed.widened(given))
    columns = tuple(placed.widened([value.node for value in problem.asked]))
    turns = placed.widened([value.node for value in problem.by_turn.values()])
    query = Query(placed.dealing, condition, (columns, *((node,) for node in turns)))
    if rule:
        query = replace(query, process=Mulligans(rule))
    elif problem.is_yes_no and condition is ex.TRUE and not turns:
        # As a condition, a rare yes can be counted for less, and estimated without starving.
        query = Query(placed.dealing, columns[0])
    counts = planner.count(query, effort)
    if query.statistics and not counts.matching:
        raise _no_deal(problem, counts)
    return Counted(query, counts)


def _no_deal(problem: Problem, counts: Counts) -> CardOddsError:
    field = "given" if problem.given else "known" if any(s.pile is not None for s in problem.seen) else "gone"
    if counts.sampled:
        message = (
            f"None of {counts.total:,} random deals met `{field}`, and an exact count would take too long. "
            "Loosen it, or raise `time_limit`."
        )
        return CardOddsError("limit", message, field)
    why = f": it never happens that {problem.given.phrase}" if problem.given else ""
    return CardOddsError("impossible", f"No deal meets `{field}`{why}. Loosen it or leave it out.", field)
