"""What the values of the running sums make certain."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardodds._engine.fold.implied import Implications
from cardodds._engine.fold.sums import Sums
from cardodds._engine.fold.terms import Algebra, Term, Value
from cardodds._engine.model.leaves import Range

_Certain = tuple[tuple[Term, int], ...]


class Verdict(NamedTuple):
    """The sums that have made some leaves certain, and the terms that have been settled with those."""

    changed: int
    settled: dict[Term, Value]


class Judge:
    """Finds the leaves that are certain after one class, whatever the later classes bring."""

    def __init__(
        self, algebra: Algebra, sums: Sums, its_reaches: dict[int, Range], families: Sequence[Implications]
    ) -> None:
        self._algebra = algebra
        self._sums = sums
        self._reaches = its_reaches
        self._families = families
        self.watched = sum(1 << index for index in its_reaches)
        for family in families:
            self.watched |= family.sums
        self._certain: dict[int, dict[int, _Certain]] = {index: {} for index in its_reaches}
        self.verdicts: dict[_Certain, Verdict] = {}

    def judge(self, live: int, state: int) -> Verdict:
        """The verdict on a set of sums. Values that make the same leaves certain share one."""
        changed = 0
        certain: _Certain = ()
        for index, known in self._certain.items():
            if live >> index & 1:
                bits = (state & self._sums.masks[index]) >> self._sums.shifts[index]
                leaves = known.get(bits)
                if leaves is None:
                    leaves = known[bits] = tuple(self._certain_leaves(index, bits))
                if leaves:
                    changed |= 1 << index
                    certain += leaves
        for family in self._families:
            self._algebra.work += 4 * (live & family.sums).bit_count()
            for leaf in family.needless(live & ~changed, state):
                changed |= leaf.sums
                certain += ((leaf, 1),)
        self._algebra.work += 8 + 2 * len(self._certain)
        verdict = self.verdicts.get(certain)
        if verdict is None:
            verdict = self.verdicts[certain] = Verdict(changed, dict(certain))
        return verdict

    def _certain_leaves(self, index: int, bits: int) -> Iterable[tuple[Term, int]]:
        floor, ceiling = self._algebra.sum_ranges[index]
        value = bits + floor
        down, up = self._reaches[index]
        least, most = max(value + down, floor), min(value + up, ceiling)
        self._algebra.work += len(self._algebra.leaves[index])
        for leaf in self._algebra.leaves[index]:
            _, low, high = leaf.data
            if leaf.op == "test":
                if most < low or least > high:
                    yield leaf, 0
                elif low <= least and most <= high:
                    yield leaf, 1
            elif most <= low or least >= high or least == most:
                yield leaf, min(max(least, low), high)
