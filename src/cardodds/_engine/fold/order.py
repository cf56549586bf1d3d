"""The order in which to deal the classes, which can change the work a hundredfold.

Whatever has had some of its cards and awaits others is open, and multiplies the number of states:
a running sum by its range, a part of the formula by the ways in which it can be left, a pile by its
size. A greedy order comes first; where the count looks long, it is worth searching for a better one.
Sets of classes are bit masks here.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb, log2, prod

from cardodds._engine.effort import Budget
from cardodds._engine.fold.problem import CardClass, Problem
from cardodds._engine.fold.terms import Term, terms_under

_LOOK_SECONDS = 2.5e-7
_FEW_CLASSES = 6
# A search is made where the price is this many times the looks that one round of it takes.
_WORTH_SEARCHING = 2
_ROUNDS = 3
# Sums and rooms go together, so far from every combination of them occurs.
_INDEPENDENCE = 0.7

Order = list[int]


def order_classes(problem: Problem, root: Term, budget: Budget) -> list[CardClass]:
    classes = problem.classes
    is_small = len(problem.places) == 1 and len(classes) == root.sums.bit_count() <= _FEW_CLASSES
    if len(classes) < 3 or is_small:
        return sorted(classes, key=_sooner)
    feeding = _feeding(classes)
    bits = _open_bits(problem, root, feeding)
    greedy = _Greedy(classes, list(dict.fromkeys(feeding.values())), bits, budget)
    search = _Search(problem, bits, budget)
    stagings = {((1 << len(classes)) - 1,), _merging_soon(search.telling_apart), _opening_late(classes)}
    return [classes[index] for index in search.best([greedy.order(stages) for stages in sorted(stagings)])]


def _sooner(cards: CardClass) -> tuple[int, int, int]:
    """Of classes that open as many piles, one with many moves goes while the states are few.

    Small worths go before large ones because their sums coincide more often.
    """
    return _piles_seen(cards), -cards.copies, sum([abs(worth) for pile in cards.worths for _, worth in pile])


def _piles_seen(cards: CardClass) -> int:
    return len(cards.worths) - cards.worths.count(())


def _members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def _feeding(classes: Sequence[CardClass]) -> dict[int, int]:
    """The classes that feed each sum."""
    feeding: dict[int, int] = {}
    for index, cards in enumerate(classes):
        for pile in cards.worths:
            for sum_index, _ in pile:
                feeding[sum_index] = feeding.get(sum_index, 0) | 1 << index
    return feeding


def _open_bits(problem: Problem, root: Term, feeding: dict[int, int]) -> dict[int, float]:
    """What it costs, in bits of state, to leave a set of classes partly dealt."""
    algebra = problem.algebra
    costs = [(mask, _values_kept(algebra.leaves[i], *algebra.sum_ranges[i])) for i, mask in feeding.items()]
    for term in terms_under(root):
        if len(term.args) > 1 and term is not root:
            mask = 0
            for sum_index in _members(term.sums):
                mask |= feeding[sum_index]
            costs.append((mask, 4 if term.op == "lookup" else min(term.high - term.low + 1, 16)))
    bits: dict[int, float] = {}
    for mask, values in costs:
        if mask.bit_count() > 1:
            bits[mask] = bits.get(mask, 0) + log2(values)
    return bits


def _values_kept(leaves: Sequence[Term], least: int, most: int) -> int:
    """How many values of a sum stay apart. Past the last threshold they are all alike."""
    last = least + 1
    for leaf in leaves:
        _, low, high = leaf.data
        last = max(last, high if leaf.op == "sum" else low if high == most else high + 1)
    return last - least + 1


def _merging_soon(telling_apart: dict[tuple[int, int], int]) -> tuple[int, ...]:
    """Sets of classes, after each of which two more piles can be treated as one."""
    waiting, stages = list(telling_apart.values()), []
    while waiting := [mask for mask in waiting if mask]:
        stages.append(min(waiting, key=int.bit_count))
        waiting = [mask & ~stages[-1] for mask in waiting]
    return tuple(stages)


def _opening_late(classes: Sequence[CardClass]) -> tuple[int, ...]:
    """Sets of classes that count in ever more piles: those with the earliest deadline come first."""
    stages: dict[int, int] = {}
    for index, seen in enumerate(map(_piles_seen, classes)):
        stages[seen] = stages.get(seen, 0) | 1 << index
    return tuple(stages[seen] for seen in sorted(stages))


class _Greedy:
    """Again and again finishes the sum that leaves the least open. `goals` has each sum's classes."""

    def __init__(
        self, classes: Sequence[CardClass], goals: list[int], bits: dict[int, float], budget: Budget
    ) -> None:
        self._classes = classes
        self._budget = budget
        budget.spend(len(goals) * len(bits) * _LOOK_SECONDS)
        self._near = {goal: [(mask, its) for mask, its in bits.items() if mask & goal] for goal in goals}

    def order(self, stages: Sequence[int]) -> Order:
        order: Order = []
        left = (1 << len(self._classes)) - 1
        for stage in stages:
            growths: dict[int, float] = {}
            stale = list(self._near)
            while stage & left:
                self._budget.spend(
                    (sum(len(self._near[goal]) for goal in stale) + len(self._near)) * _LOOK_SECONDS
                )
                for goal in stale:
                    if batch := goal & stage & left:
                        growths[goal] = self._growth(goal, batch, left)
                    else:
                        growths.pop(goal, None)
                best = affected = min(growths, key=growths.__getitem__)
                order += sorted(
                    _members(best & stage & left), key=lambda index: _sooner(self._classes[index])
                )
                left &= ~(best & stage)
                for mask, _ in self._near[best]:
                    affected |= mask
                stale = [goal for goal in growths if goal & affected]
        return order

    def _growth(self, goal: int, batch: int, left: int) -> float:
        """The bits opened less those closed, with some credit for coming nearer to closing."""
        growth = 0.0
        for mask, bits in self._near[goal]:
            if dealt := mask & batch:
                waiting = mask & left
                progress = 1.0 if dealt == waiting else 0.5 * dealt.bit_count() / waiting.bit_count()
                growth += bits * ((waiting == mask) - progress)
        return growth


class _Search:
    """Improves orders by moving one class at a time. Prices are rough counts of moves."""

    def __init__(self, problem: Problem, bits: dict[int, float], budget: Budget) -> None:
        self._problem = problem
        self._bits = bits
        self._budget = budget
        self._all = (1 << len(problem.classes)) - 1
        self._prices: dict[tuple[int, int], float] = {}
        self._looks = 20 + len(bits) / 2 + len(problem.places) ** 2
        # For each two piles, the classes that count differently in them. The last pile is the deck.
        worths = [(*cards.worths, ()) for cards in problem.classes]
        self.telling_apart = {
            (one, other): sum(1 << index for index, its in enumerate(worths) if its[one] != its[other])
            for one, other in combinations(range(len(problem.places) + 1), 2)
        }

    def best(self, orders: list[Order]) -> Order:
        if len(orders) == 1:
            return orders[0]
        orders.sort(key=self._price)
        round_looks = len(orders[0]) ** 2 * self._looks
        for _ in range(_ROUNDS):
            if (
                self._price(orders[0]) < _WORTH_SEARCHING * round_looks
                or round_looks * _LOOK_SECONDS > self._budget.left / 50
            ):
                break
            orders = sorted(map(self._improved, orders), key=self._price)
        return orders[0]

    def _improved(self, order: Order) -> Order:
        """Each class in turn is put where it costs least."""
        for index in order[:]:
            others = [other for other in order if other != index]
            dealt, passed, prices = 0, 0.0, []
            for other in others:
                prices.append(passed + self._step(dealt, index))
                passed += self._step(dealt, other) - self._step(dealt | 1 << index, other)
                dealt |= 1 << other
            prices.append(passed + self._step(dealt, index))
            place = prices.index(min(prices))
            order = [*others[:place], index, *others[place:]]
        return order

    def _price(self, order: Order) -> float:
        dealt, price = 0, 0.0
        for index in order:
            price += self._step(dealt, index)
            dealt |= 1 << index
        return price

    def _step(self, dealt: int, index: int) -> float:
        """The price of dealing one class after a set of others."""
        if (dealt, index) not in self._prices:
            self._budget.spend(self._looks * _LOOK_SECONDS)
            classes = self._problem.classes
            copies, sizes = classes[index].copies, self._open_piles(dealt, index)
            cards = sum([classes[other].copies for other in _members(dealt)])
            bits = _INDEPENDENCE * sum([its for mask, its in self._bits.items() if 0 != mask & dealt != mask])
            bits += log2(_shares(cards, sizes) * (_shares(copies, sizes) + 2))
            self._prices[dealt, index] = 2 ** min(bits, 200)
        return self._prices[dealt, index]

    def _open_piles(self, dealt: int, index: int) -> list[int]:
        """The sizes of the piles that are apart while a class is dealt."""
        places, apart, left = self._problem.places, self.telling_apart, self._all & ~dealt
        deck = len(places)
        opened = [pile for pile in range(deck) if apart[pile, deck] & (dealt | 1 << index)]
        sizes: dict[int, int] = {}
        for pile in opened:
            if len(opened) < deck or apart[pile, deck] & left:
                lump = next((other for other in sizes if not apart[other, pile] & left), pile)
                sizes[lump] = sizes.get(lump, 0) + places[pile]
        return list(sizes.values())


def _shares(cards: int, sizes: Sequence[int]) -> int:
    """About how many ways there are to share so many cards among the piles and the deck, by number."""
    return min(prod([min(size, cards) + 1 for size in sizes]), comb(cards + len(sizes), len(sizes)))
