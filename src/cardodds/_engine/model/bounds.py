"""The least and greatest values that expressions can take. The bounds are safe, not tight."""

from collections.abc import Iterable, Sequence

from cardodds._engine.model.expressions import Node, Op, walk
from cardodds._engine.model.leaves import Range
from cardodds._engine.model.query import Dealing, Query

_LARGEST = 2**63 - 1


def roots_of(query: Query) -> list[Node]:
    """Every expression that a query asks about."""
    return [query.condition, *(node for statistic in query.statistics for node in statistic), *query.averages]


def bounds(roots: Iterable[Node], dealing: Dealing) -> dict[Node, Range]:
    """The range of every node under the roots, operands first.

    An end past 63 bits is cut off just beyond them, since repeated squaring would fill the memory.
    """
    ranges: dict[Node, Range] = {}
    for node in walk(roots):
        low, high = _range(node, [ranges[arg] for arg in node.args], dealing)
        ranges[node] = _cut(low), _cut(high)
    return ranges


def overflowing(roots: Iterable[Node], dealing: Dealing) -> Node | None:
    """The first node whose value might not fit in 64 bits."""
    ranges = bounds(roots, dealing)
    return next((node for node, (low, high) in ranges.items() if max(-low, high) > _LARGEST), None)


def arithmetic_range(op: Op, operands: Sequence[Range]) -> Range:
    """The range of a sum, product, quotient, remainder, minimum, maximum or choice."""
    lows, highs = zip(*operands, strict=True)
    match op:
        case "add":
            return sum(lows), sum(highs)
        case "mul":
            corners = [left * right for left in operands[0] for right in operands[1]]
            return min(corners), max(corners)
        case "div" | "mod":
            reach = max(-lows[0], highs[0])
            if op == "mod" and lows[1] > 0:
                reach = min(reach, highs[1] - 1)
            return (0 if min(lows) >= 0 else -reach), reach
        case "min":
            return min(lows), min(highs)
        case "max":
            return max(lows), max(highs)
        case "if":
            return min(lows[1:]), max(highs[1:])
    raise LookupError(f"{op} is not arithmetic")


def _cut(end: int) -> int:
    return max(-_LARGEST - 1, min(end, _LARGEST + 1))


def _range(node: Node, operands: list[Range], dealing: Dealing) -> Range:
    if node.leaf:
        return node.leaf.bounds(dealing, operands)
    match node.op:
        case "const":
            return node.data.value, node.data.value
        case "lookup":
            values = [node.data.value, *(value for _, value in node.data.table)]
            return min(values), max(values)
        case "eq" | "le" | "and" | "or" | "not":
            return 0, 1
    return arithmetic_range(node.op, operands)
