"""Takes the weight off a query, so that any counter, process or trials can answer it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from cardodds._engine.model import expressions as ex
from cardodds._engine.model.query import Counts, Query, Weight

# A script numbers its random draws from 0.
_SERIAL = -2


def as_column(query: Query, weight: Weight) -> Query:
    """For an exact count: the weight leads every table, and has one more to itself."""
    return replace(
        query,
        condition=ex.all_of(query.condition, ex.truth(weight.parts)),
        statistics=tuple((weight.parts, *statistic) for statistic in (*query.tabled, ())),
        averages=(),
        weight=None,
    )


def weighed(counts: Counts, query: Query, weight: Weight) -> Counts:
    """The counts of `as_column(query, weight)` as those of the query."""
    *tables, whole = map(_weighed_table, counts.tables)
    return replace(
        counts,
        total=counts.total * weight.whole,
        matching=whole.total(),
        tables=tuple(tables[: len(query.statistics)]),
        sums=query.sums_in(tables),
    )


def _weighed_table(table: Mapping[tuple[int, ...], int]) -> Counter[tuple[int, ...]]:
    rows: Counter[tuple[int, ...]] = Counter()
    for values, ways in table.items():
        rows[values[1:]] += values[0] * ways
    return rows


def as_condition(query: Query, weight: Weight) -> Query:
    """For trials: each is kept by lot, so that all count alike and the usual intervals hold."""
    is_kept = ex.compare(ex.random_below(ex.const(weight.whole), _SERIAL), "<", weight.parts)
    return replace(query, condition=ex.all_of(query.condition, is_kept), weight=None)
