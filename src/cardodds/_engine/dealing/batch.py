"""Some deals, and the values of expressions on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from cardodds._engine.bridge.arrays import Ints
from cardodds._engine.dealing.masks import Masks
from cardodds._engine.dealing.stream import Stream
from cardodds._engine.model.evaluation import Values, evaluate
from cardodds._engine.model.expressions import Node, walk

_VALUES_AT_ONCE = 1 << 22
# With fewer, a long expression spends its time in calling numpy.
_FEWEST_DEALS_AT_ONCE = 1024


@dataclass(frozen=True)
class Batch:
    """`deals[deal, seat, suit]` is a mask. They were the `trials` numbered so, out of `tried`.

    `luck` has a seed for each deal, from which its `random` nodes take their values.
    """

    deals: Masks
    luck: Ints
    trials: Ints
    tried: int

    @classmethod
    def of(cls, deals: Masks, seed: int = 0) -> "Batch":
        return cls(deals, Stream(seed).bits(63, len(deals)), np.arange(len(deals)), len(deals))

    def __len__(self) -> int:
        return len(self.deals)

    def where(self, condition: Node) -> "Batch":
        kept = np.flatnonzero(self.values([condition])[0])
        return Batch(self.deals[kept], self.luck[kept], self.trials[kept], self.tried)

    def values(self, roots: Sequence[Node]) -> list[Values]:
        """Each expression on each deal."""
        nodes = walk(roots)
        leaves = [node for node in nodes if node.op in ("tally", "random")]
        step = max(_FEWEST_DEALS_AT_ONCE, _VALUES_AT_ONCE // max(1, len(nodes)))
        pieces = [self._values(roots, leaves, slice(at, at + step)) for at in range(0, len(self) or 1, step)]
        return [np.concatenate(columns) for columns in zip(*pieces, strict=True)]

    def _values(self, roots: Sequence[Node], leaves: Sequence[Node], rows: slice) -> list[Values]:
        deals = self.deals[rows]
        holdings: dict[tuple[int, int], Ints] = {}
        given: dict[Node, Values] = {}
        for leaf in leaves:
            if leaf.op == "random":
                given[leaf] = _random(self.luck[rows], leaf.data.value, evaluate(leaf.args, given)[0])
                continue
            given[leaf] = np.zeros(len(deals), np.int64)
            for suit in range(4):
                weights = leaf.data.weights[13 * suit : 13 * suit + 13]
                for seat in leaf.data.piles if any(weights) else ():
                    if (seat, suit) not in holdings:
                        holdings[seat, suit] = deals[:, seat, suit].astype(np.intp)
                    given[leaf] += _worth(weights).take(holdings[seat, suit])
        return [np.broadcast_to(value, len(deals)) for value in evaluate(roots, given)]


@lru_cache(maxsize=128)
def _worth(weights: tuple[int, ...]) -> Values:
    """The tally of every holding in a suit."""
    table = np.zeros(1, np.int64)
    for weight in weights:
        table = np.concatenate([table, table + weight])
    return table


def _random(luck: Ints, serial: int, limits: Values) -> Values:
    """From 0 towards the limit, and short of it. The same deal and serial always give the same number."""
    # SplitMix64's output function, so that neighboring serials give unrelated bits.
    bits = luck.view(np.uint64) + np.uint64((serial + 1) * 0x9E3779B97F4A7C15 % 2**64)
    bits = (bits ^ bits >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> 27) * np.uint64(0x94D049BB133111EB)
    draws = ((bits ^ bits >> 31) >> 1).view(np.int64)
    return np.asarray(draws % np.maximum(np.abs(limits), 1) * np.sign(limits))
