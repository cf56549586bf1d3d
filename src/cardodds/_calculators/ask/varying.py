"""The same question for each count of a group, or for each size of deck."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from cardodds._core.errors import CardOddsError
from cardodds._core.kinds import Whole, read_range
from cardodds._core.text import quoted
from cardodds._engine.model import expressions as ex
from cardodds._engine.model.expressions import Node
from cardodds._engine.poker.leaf import BestFive
from cardodds._language.known import Seen
from cardodds._language.options import Options
from cardodds._language.packs import Setting
from cardodds._language.wording import Unit, card_unit, group_unit
from cardodds._syntax.questions_lists import MOST_CARDS

MOST_VALUES = 101
_NEARBY = 4
_NEARBY_FOR_A_CHANCE = 8


@dataclass(frozen=True)
class Variation:
    """`kinds` gain or lose cards, and `fillers` take up the difference. A deck's size has no `kinds`."""

    name: str
    unit: Unit | None
    values: range
    base: int
    copies: tuple[int, ...]
    kinds: tuple[int, ...]
    fillers: tuple[int, ...]

    @property
    def of_deck(self) -> bool:
        return not self.kinds

    @property
    def sentence(self) -> str:
        if self.unit is None:
            return "The deck grows or shrinks by cards that the question does not name."
        size = sum(self.copies)
        return f"The deck stays at {size:,} cards: {self.unit.many} change places with unnamed cards."

    def copies_at(self, value: int) -> list[int]:
        copies, change = list(self.copies), value - self.base
        steps = [(self.fillers, change)] if self.of_deck else [(self.kinds, change), (self.fillers, -change)]
        for kinds, step in steps:
            for kind in kinds:
                moved = max(step, -copies[kind])
                copies[kind] += moved
                step -= moved
            if step:
                end = f"go down to only {value - step:,}" if change < 0 else f"go up to only {value + step:,}"
                message = (
                    f"With the other cards as they are, {self.name} can {end}. Narrow the range in `vary`."
                )
                raise CardOddsError("conflict", message, "vary")
        return copies


def read_vary(options: Options) -> tuple[str, range]:
    """What is varied, and its counts: an empty range where none are given."""
    text = options.vary or ""
    name, _, ends = (text if "=" in text else text + "=").rpartition("=")
    name = name.strip().strip("\"'“”")
    if not name or ".." in name:
        message = f"Write `vary` like lands=20..28 or deck=40..45, not {quoted(options.vary)}."
        raise CardOddsError("syntax", message, "vary")
    if not ends.strip():
        return name, range(0)
    low, high = read_range(ends, "vary", Whole(0, MOST_CARDS))
    if high - low >= MOST_VALUES:
        raise CardOddsError("limit", f"`vary` can run through at most {MOST_VALUES} values.", "vary")
    return name, range(low, high + 1)


def with_varied_batch(options: Options) -> Options:
    """In a deck that is only a size, the group that is varied need not be listed as well."""
    name, values = read_vary(options)
    if options.cards or name.lower() == "deck" or not values:
        return options
    return replace(options, cards={name: values[0]})


def choose_variation(
    options: Options, setting: Setting, named: Collection[int], roots: Sequence[Node], seen: Sequence[Seen]
) -> Variation:
    name, values = read_vary(options)
    cards = setting.pack.cards
    copies = tuple(card.copies for card in cards)
    group = None if name.lower() == "deck" else setting.names.get(name, "vary")
    taken = {*named, *(group.cards if group else ()), *(kind for each in seen for kind in each.cards or ())}
    fillers = sorted(setting.everything - taken, reverse=True)
    if setting.batched and not (group and len(cards) - 1 in group.cards):
        fillers = [len(cards) - 1] if len(cards) - 1 in taken else fillers
    if not fillers or (group and not group.cards):
        why = "the question names every card, so none can make room" if not fillers else "that group is empty"
        raise CardOddsError("conflict", f"{quoted(name)} cannot be varied: {why}.", "vary")
    spare = sum(copies[kind] for kind in fillers)
    reach = _NEARBY if options.chance is None else _NEARBY_FOR_A_CHANCE
    if group is None:
        values = values or _nearby(sum(copies), reach, min(spare, sum(copies) - 1), MOST_CARDS - sum(copies))
        return Variation("the deck", None, values, sum(copies), copies, (), tuple(fillers))
    own = setting.batch([group.name])
    kinds = tuple(_plainest(group.cards, roots, group.name, len(cards)) if own is None else [own])
    unit = (group_unit if group.is_group else card_unit)(group.name)
    base = sum(copies[kind] for kind in group.cards)
    values = values or _nearby(base, reach, sum(copies[kind] for kind in kinds), spare)
    return Variation(group.name, unit, values, base, copies, kinds, tuple(fillers))


def _nearby(count: int, reach: int, room_below: int, room_above: int) -> range:
    return range(count - min(reach, room_below), count + min(reach, room_above) + 1)


def _plainest(cards: frozenset[int], roots: Sequence[Node], name: str, kinds: int) -> list[int]:
    """The cards of a group that the question counts only as members of that group."""
    # A poker hand marks every card apart, so by its marks no group could ever be varied.
    leaves = [node.leaf for node in ex.walk(roots) if node.leaf and not node.is_a(BestFive)]
    marks = [leaf.marks(kinds) for leaf in leaves]
    uneven = [each for each in marks if len({each[kind] for kind in cards}) > 1]
    plain = [kind for kind in sorted(cards) if not any(each[kind] for each in uneven)]
    if not plain:
        message = f"The question tells the cards of {quoted(name)} apart. Vary one card or a smaller group."
        raise CardOddsError("conflict", message, "vary")
    return plain
