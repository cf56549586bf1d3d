"""Evaluates expressions on many deals, holdings or classes at once."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from cardodds._engine.model.expressions import Node, walk
from cardodds._engine.model.leaves import Trials

Values = NDArray[np.int64]

_DENSE_LOOKUP_CELLS = 1 << 20
_PAIRWISE: dict[str, np.ufunc] = {
    "add": np.add,
    "mul": np.multiply,
    "min": np.minimum,
    "max": np.maximum,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "eq": np.equal,
    "le": np.less_equal,
}


def evaluate(roots: Sequence[Node], given: Mapping[Node, Values]) -> list[Values]:
    """The roots' values, from arrays that broadcast together.

    `given` has the values of some nodes, which must cut off every leaf.
    Each intermediate array is dropped after its last use.
    """
    order = walk(roots, given.__contains__)
    uses = Counter(arg for node in order if node not in given for arg in node.args)
    uses.update(roots)
    values: dict[Node, Values] = {}
    for node in order:
        if node in given:
            values[node] = np.asarray(given[node], dtype=np.int64)
            continue
        values[node] = np.asarray(_apply(node, [values[arg] for arg in node.args]), dtype=np.int64)
        for arg in node.args:
            uses[arg] -= 1
            if not uses[arg]:
                del values[arg]
    return [values[root] for root in roots]


def read_leaves(nodes: Iterable[Node], trials: Trials) -> dict[Node, Values]:
    """The values of the leaves among some nodes, which come in the order of `walk`."""
    given: dict[Node, Values] = {}
    for node in nodes:
        if node.leaf:
            operands = evaluate(node.args, given)
            given[node] = node.leaf.values(trials, operands) if len(trials) else np.zeros(0, np.int64)
    return given


def _apply(node: Node, args: list[Values]) -> object:
    if node.op in _PAIRWISE:
        return reduce(_PAIRWISE[node.op], args)
    match node.op:
        case "const":
            return node.data.value
        case "not":
            return 1 - args[0]
        case "if":
            return np.where(*args)
        case "div" | "mod":
            top, bottom = args
            cut = np.abs(top) // np.maximum(np.abs(bottom), 1) * np.sign(top) * np.sign(bottom)
            return cut if node.op == "div" else top - bottom * cut
        case "lookup":
            return _look_up(node, args)
    raise LookupError(f"no values were given for {node!r}")


def _look_up(node: Node, args: list[Values]) -> Values:
    default, table = node.data.value, node.data.table
    keys = np.array([key for key, _ in table], dtype=np.int64).reshape(len(table), len(args))
    lows, highs = keys.min(axis=0, initial=0) - 1, keys.max(axis=0, initial=0) + 1
    if np.prod(highs - lows + 1, dtype=float) > _DENSE_LOOKUP_CELLS:
        found = np.full(np.broadcast_shapes(*(arg.shape for arg in args)), default, np.int64)
        for key, value in table:
            found[reduce(np.logical_and, map(np.equal, args, key))] = value
        return found
    # The border of the dense table holds the default, for keys out of range.
    dense = np.full(highs - lows + 1, default, np.int64)
    dense[tuple((keys - lows).T)] = [value for _, value in table]
    index = tuple(np.clip(arg, low, high) - low for arg, low, high in zip(args, lows, highs, strict=True))
    return np.asarray(dense[index])
