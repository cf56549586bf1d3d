"""Finds the "at least" tests that others beside them have made needless.

Take "two red cards, and three that are red or black". Once a black card has come, the second test needs
no more cards than the first, and any card that helps the first helps it too. Dropping it joins states
that would otherwise differ. A different card for each of five roles is 31 such tests.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardodds._engine.fold.problem import CardClass, Problem
from cardodds._engine.fold.sums import Sums
from cardodds._engine.fold.terms import Term, terms_under

_FEWEST_TESTS = 4


class Test(NamedTuple):
    """`helpers` has a bit for each class and pile that counts, with the last class in the lowest bits."""

    leaf: Term
    helpers: int


def families(problem: Problem, root: Term, classes: Sequence[CardClass]) -> list[list[Test]]:
    """Tests on plain counts that must all hold together, and that are used nowhere else."""
    if all(len(pile) < 2 for cards in classes for pile in cards.worths):
        return []
    helpers: Counter[int] = Counter()
    weighted = set()
    for bit, pile in enumerate(pile for cards in reversed(classes) for pile in cards.worths):
        for index, worth in pile:
            helpers[index] |= 1 << bit
            if worth != 1:
                weighted.add(index)
    terms = terms_under(root)
    uses = Counter(
        arg.data[0] for term in terms for arg in term.args if isinstance(arg, Term) and not arg.args
    )

    def is_plain(leaf: Term) -> bool:
        index, _, high = leaf.data
        return high == problem.algebra.sum_ranges[index][1] and uses[index] == 1 and index not in weighted

    found = []
    for term in terms:
        if term.op == "and":
            leaves = [arg for arg in term.args if isinstance(arg, Term) and arg.op == "test"]
            tests = [Test(leaf, helpers[leaf.data[0]]) for leaf in leaves if is_plain(leaf)]
            nested = any(a is not b and not a.helpers & ~b.helpers for a in tests for b in tests)
            if len(tests) >= _FEWEST_TESTS and nested:
                found.append(tests)
    return found


class Implications:
    """A family of tests at one point of the deal, when only the `later` helpers are still to come."""

    def __init__(self, tests: Sequence[Test], later: int, sums: Sums) -> None:
        tests = sorted(
            (test for test in tests if test.helpers & later), key=lambda t: (t.helpers & later).bit_count()
        )
        self.sums = sum(test.leaf.sums for test in tests)
        self._tests = []
        for leaf, helpers in tests:
            index, wanted, _ = leaf.data
            # The tests whose every helper is also one of this test's.
            narrower = sum(other.leaf.sums for other in tests if not other.helpers & later & ~helpers)
            self._tests.append((leaf, narrower, wanted, sums.masks[index], sums.shifts[index]))

    def needless(self, live: int, state: int) -> Iterator[Term]:
        """The tests that need no more cards than a narrower one does."""
        spares = [
            (((state & mask) >> shift) - wanted, place, leaf, narrower)
            for place, (leaf, narrower, wanted, mask, shift) in enumerate(self._tests)
            if live & leaf.sums
        ]
        kept = 0
        for _, _, leaf, narrower in sorted(spares):
            if kept & narrower:
                yield leaf
            else:
                kept |= leaf.sums
