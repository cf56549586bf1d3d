"""Counts a problem, and gathers the answer."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from cardodds._calculators.ask import holdem
from cardodds._calculators.ask.answer import AskAnswer
from cardodds._calculators.ask.figures import Axis, Details, Pile, Point
from cardodds._calculators.ask.problem import Problem, pose
from cardodds._calculators.ask.varying import Variation
from cardodds._calculators.ask.working import working
from cardodds._calculators.common import clock_warnings, estimate_warnings, refusing_costly, with_first_figure
from cardodds._core.errors import CardOddsError
from cardodds._core.kinds import read_chance
from cardodds._core.probability import Outcome, Probability
from cardodds._core.progress import checkpoint
from cardodds._decks.deck import DeckGroup
from cardodds._engine import planner
from cardodds._engine.effort import Effort
from cardodds._engine.model import expressions as ex
from cardodds._engine.model import results
from cardodds._engine.model.query import Counts, Query
from cardodds._engine.mulligans import Mulligans, Played, Redraw
from cardodds._engine.poker.leaf import poker
from cardodds._language.advice import a_group_of
from cardodds._language.options import Options
from cardodds._language.placing import Placed, place
from cardodds._language.sizes import check_size

MOST_ROWS = 5_000


@dataclass(frozen=True)
class _Counted:
    """The query's first statistic is the question. With no statistic, its condition is."""

    query: Query
    counts: Counts

    def point(self, value: int, statistic: int, problem: Problem) -> Point:
        if not self.query.statistics:
            return Point(value, results.chance(self.counts), None)
        chance = results.chance_of(self.counts, statistic) if problem.claim else None
        return Point(value, chance, None if problem.is_yes_no else results.mean(self.counts, statistic))


def solve(options: Options, effort: Effort) -> AskAnswer:
    problem = pose(options, effort.deadline)
    _check(problem, options)
    with refusing_costly("question", exact=effort.exact):
        return with_first_figure(partial(_solve, problem, options), effort)


def _solve(problem: Problem, options: Options, effort: Effort) -> AskAnswer:
    if not problem.asked:
        return _outlook(problem, effort)
    if problem.variation:
        return _varied(problem, options, problem.variation, effort)
    counted = _count(problem, _copies(problem), effort)
    return _answer(problem, options, counted, effort, estimated=counted.counts.sampled)


def _check(problem: Problem, options: Options) -> None:
    if options.chance is not None and not options.vary:
        message = "To reach a `chance`, say what to `vary`, such as lands=20..28."
        raise CardOddsError("missing", message, "vary")
    for name in ("over", "chance"):
        if getattr(options, name) is not None and not problem.claim:
            message = f"`{name}` needs a question whose answer is yes or no, such as aces >= 2."
            raise CardOddsError("conflict", message, name)


def _copies(problem: Problem) -> list[int]:
    return [card.copies for card in problem.setting.pack.cards]


def _place(problem: Problem, copies: Sequence[int]) -> Placed:
    placed = place(problem.seen, problem.setting, problem.layout, copies, problem.roots)
    # The piles only grow from turn to turn, so the last turn has the largest numbers.
    widest = (*problem.asked, *list(problem.by_turn.values())[-1:])
    check_size([value.node for value in widest], placed.dealing, "question")
    check_size([problem.given.node] if problem.given else [], placed.dealing, "given")
    check_size(problem.policy.tests, placed.dealing, "keep")
    return placed


def _count(problem: Problem, copies: Sequence[int], effort: Effort) -> _Counted:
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
    return _Counted(query, counts)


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


def _varied(problem: Problem, options: Options, variation: Variation, effort: Effort) -> AskAnswer:
    target = None if options.chance is None else read_chance(options.chance, "chance")
    # The end of the range is looked at first, so that a range that is too wide is told how far it can go.
    variation.copies_at(variation.values[-1])
    wanted = (variation.base, *variation.values) if target is None else variation.values
    decks = {value: variation.copies_at(value) for value in wanted}
    counted: dict[int, _Counted] = {}
    for done, (value, part) in enumerate(zip(decks, planner.in_time(effort, len(decks)), strict=False)):
        checkpoint(f"Varying {variation.name}", done / len(decks))
        counted[value] = _count(problem, decks[value], part)
    reached = list(takewhile(counted.__contains__, variation.values))
    curve = tuple(counted[value].point(value, 0, problem) for value in reached)
    chances = {point.value: point.probability._ratio if point.probability else 0 for point in curve}
    solution = next((value for value, chance in chances.items() if target and chance >= target), None)
    is_short = len(reached) < len(variation.values)
    is_unsolved = not reached or (target is not None and solution is None)
    if is_short and (is_unsolved or effort.is_rough):
        message = "The time ran out before the end of `vary`. Narrow the range, or raise `time_limit`."
        raise CardOddsError("limit", message, "vary")
    at = variation.base if target is None else max(chances, key=chances.__getitem__)
    at = at if solution is None else solution
    estimated = any(each.counts.sampled for each in counted.values())
    answer = _answer(problem, options, counted[at], effort, estimated=estimated)
    goal = None if target is None else Probability._exact(target)
    details = replace(answer._details, varied=variation.name, unit=variation.unit, marked=at, goal=goal)
    moved = [f"For the first answer, that deck is changed to {details.amount(at)}."] * (at != variation.base)
    if is_short:
        short = (
            f"The clock cut the range short: it ends at {details.amount(reached[-1])}. "
            "Narrow the range in `vary`, or raise `time_limit`."
        )
        answer = replace(answer, warnings=(*answer.warnings, short))
    return replace(
        answer, curve=curve, solution=solution, assumptions=(*answer.assumptions, *moved), _details=details
    )


def _answer(
    problem: Problem, options: Options, counted: _Counted, effort: Effort, *, estimated: bool
) -> AskAnswer:
    counts, asked, yes_no = counted.counts, problem.asked, problem.is_yes_no
    chance = counted.point(0, 0, problem).probability
    rows, cut = ((), False) if yes_no else _distribution(problem, counts)
    means = tuple(None if yes_no or v.labels else results.mean(counts, 0, i) for i, v in enumerate(asked))
    mean = means[0] if len(asked) == 1 else None
    variance = None if mean is None else results.variance(counts)
    by_turn = problem.by_turn
    details = Details(
        axes=tuple(map(Axis, problem.titles, (str(v.phrase) for v in asked), (v.kind for v in asked), means)),
        claim=str(problem.claim.phrase) if problem.claim else "",
        given=str(problem.given.phrase) if problem.given else "",
        counts=None if cut else counts,
        working=working(counted.query, counts, chance, problem, options),
        over=options.over,
        marked=next((turn for turn, value in by_turn.items() if value.node is asked[0].node), None),
        rule=problem.policy.rule,
        hands=problem.policy.hands,
    )
    as_asked = (
        counted.query
        if counted.query.statistics
        else Query(counted.query.dealing, statistics=((asked[0].node,),))
    )
    warnings = [*problem.warnings, *_foregone(problem, chance, rows, counts)]
    warnings += [f"There are more than {MOST_ROWS:,} values. Only the likeliest are listed."] * cut
    if estimated:
        warnings += estimate_warnings(effort)
    notes = holdem.poker_notes(as_asked, _pile_names(problem, as_asked), effort)
    played = counts if isinstance(counts, Played) else None
    reshuffled = ["The whole deck is shuffled again for each deal."] * bool(options.over)
    return AskAnswer(
        restatement=details.restatement,
        probability=chance,
        at_least_once=chance._at_least_once(options.over) if chance and options.over else None,
        distribution=rows or None,
        mean=mean,
        variance=variance,
        standard_deviation=None if variance is None else math.sqrt(variance.value),
        curve=tuple(counted.point(turn, 1 + i, problem) for i, turn in enumerate(by_turn)) or None,
        piles=_piles(problem),
        groups=_groups(problem),
        kept=played.kept if played else None,
        mulligans=(played.depths or None) if played else None,
        assumptions=(*problem.assumptions, *notes, *reshuffled),
        warnings=tuple(warnings),
        _details=details,
    )


def _piles(problem: Problem) -> tuple[Pile, ...]:
    return tuple(map(Pile, problem.layout.names, problem.layout.sizes))


def _groups(problem: Problem) -> tuple[DeckGroup, ...]:
    pack = problem.setting.pack
    return tuple(DeckGroup(name, pack.count(name)) for name in pack.groups)


def _pile_names(problem: Problem, query: Query) -> list[str]:
    names = problem.layout.names
    return [*names, *[""] * (len(query.dealing.piles) - len(names))]


def _distribution(problem: Problem, counts: Counts) -> tuple[tuple[Outcome, ...], bool]:
    """The rows, and whether some were left out."""

    def label(place: int, value: int) -> int | str:
        labels = problem.asked[place].labels
        return labels.name_of(value) if labels else value

    table = counts.tables[0]
    if cut := len(table) > MOST_ROWS:
        table = dict(sorted(table.items(), key=lambda row: -row[1])[:MOST_ROWS])
    return results.distribution(replace(counts, tables=(table,)), 0, label), cut


def _foregone(
    problem: Problem, chance: Probability | None, rows: Sequence[Outcome], counts: Counts
) -> list[str]:
    """A warning when the deal makes no difference, which is usually a slip."""
    if counts.sampled:
        return []
    where = "in every deal that fits what is known" if problem.seen or problem.given else "in every deal"
    mend = "Check that it is what you meant."
    if isinstance(problem.policy.rule, Redraw):
        where = "once hands with no Basic have been redrawn"
        mend += " The table of mulligans says how often they are."
    if chance and chance._ratio in (0, 1):
        truth = "true" if chance._ratio else "false"
        return [f"This is always {truth}, {where}. {mend}"]
    return [f"The answer is always the same, {where}. {mend}"] * (len(rows) == 1)


def _outlook(problem: Problem, effort: Effort) -> AskAnswer:
    """With no question, a hold'em player gets his outs and his chances at the showdown."""
    placed = place(problem.seen, problem.setting, problem.layout, _copies(problem), [poker([0])])
    names = problem.layout.names
    if placed.parents and "river" in names:
        message = "With no `question`, name each card (As) or give a range of hands (A2+)."
        raise CardOddsError("invalid", message, "known")
    if placed.parents or not holdem.is_holdem(placed.dealing, names):
        message = f"Ask a `question`, such as {a_group_of(problem.setting)} >= 2."
        raise CardOddsError("missing", message, "question")
    outlook = holdem.outlook(placed.dealing, names, effort, given=problem.given, ranges=problem.ranges)
    figures = (outlook.win, *(finish.probability for finish in outlook.by_river))
    cut = clock_warnings(effort) if any(figure.kind != "exact" for figure in figures) else []
    return AskAnswer(
        restatement="What will the hand make by the river, and how does it fare at the showdown?",
        holdem=outlook,
        piles=_piles(problem),
        groups=_groups(problem),
        assumptions=(*problem.assumptions, *outlook._report().assumptions),
        warnings=(*problem.warnings, *outlook._report().warnings, *cut),
        _details=Details(),
    )
