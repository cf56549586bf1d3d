"""The running sums, as the high bits of a state."""

from collections.abc import Sequence

from cardodds._engine.fold.problem import CardClass, Problem, reach
from cardodds._engine.model.leaves import Range


class Sums:
    """Where each sum lies in a state. It is kept less its least value, so that it is never negative."""

    def __init__(self, ranges: Sequence[Range], first_bit: int) -> None:
        self.shifts: list[int] = []
        self.masks: list[int] = []
        self.zero = 0
        for least, most in ranges:
            width = (most - least).bit_length()
            self.shifts.append(first_bit)
            self.masks.append((1 << width) - 1 << first_bit)
            self.zero -= least << first_bit
            first_bit += width
        self.state_bits = first_bit
        self._masks = {0: 0}

    def mask_of(self, sums: int) -> int:
        """The bits of a state that hold a set of sums."""
        if sums not in self._masks:
            mask, rest = 0, sums
            while rest not in self._masks:
                index = rest.bit_length() - 1
                mask |= self.masks[index]
                rest ^= 1 << index
            self._masks[sums] = mask | self._masks[rest]
        return self._masks[sums]


def reaches(problem: Problem, classes: Sequence[CardClass]) -> list[dict[int, Range]]:
    """For each class, how far the later classes can move each sum that it feeds."""
    later: dict[int, tuple[dict[Range, int], set[int]]] = {}
    found = []
    for cards in reversed(classes):
        worths: dict[int, Range] = {}
        its_reaches = {}
        for its_worths in cards.worths:
            for index, worth in its_worths:
                least, most = worths.get(index, (0, 0))
                worths[index] = min(least, worth), max(most, worth)
        for index, ends in worths.items():
            awaited, piles = later.setdefault(index, ({}, set()))
            places = sum(problem.places[pile] for pile in piles)
            its_reaches[index] = (
                reach([(*its, n) for its, n in awaited.items()], places) if awaited else (0, 0)
            )
            awaited[ends] = awaited.get(ends, 0) + cards.copies
        for pile, its_worths in enumerate(cards.worths):
            for index, _ in its_worths:
                later[index][1].add(pile)
        found.append(its_reaches)
    return found[::-1]
