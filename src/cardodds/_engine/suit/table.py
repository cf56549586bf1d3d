"""Joins real cards to solved positions."""

from cardodds._engine.suit.play import Suit, Trick
from cardodds._engine.suit.position import Position
from cardodds._engine.suit.solver import FromTheTop, Solver, by_seat
from cardodds._engine.suit.tree import Tree, Turn


class Solved:
    """Everything solved so far for one question."""

    def __init__(self) -> None:
        self._solver, self._from_the_top = Solver(), FromTheTop()
        self._trees: dict[Position, Tree] = {}
        self._tops: dict[Position, int] = {}

    def turn(self, suit: Suit, trick: Trick | None = None) -> Turn:
        """Declarer's options once these cards are played to a round; just one if a defender is next."""
        if (tree := self._trees.get(suit.position)) is None:
            tree = self._trees[suit.position] = Tree(self._solver, suit.position)
        if trick is None:
            return tree.start()
        played = (trick.leader, *(suit.slot[card] for card in trick.cards))
        match len(trick.cards):
            case 1:
                return (tree.lead(*played),)
            case 2:
                return tree.second(*played)
            case 3:
                return (tree.third(*played),)
        return tree.end(by_seat(*played))

    def from_the_top(self, suit: Suit) -> int:
        """The result of playing the highest card every time."""
        if suit.position not in self._tops:
            self._tops[suit.position] = self._from_the_top.result(suit.position)
        return self._tops[suit.position]
