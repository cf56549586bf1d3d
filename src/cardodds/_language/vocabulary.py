"""All the words of the question language."""

from cardodds._language.binding import Binder, Word
from cardodds._language.bridge_words import BRIDGE_WORDS
from cardodds._language.card_words import CARD_WORDS, POKER_WORDS
from cardodds._language.operators import OPERATORS
from cardodds._language.values import Value

WORDS: dict[str, Word] = OPERATORS | CARD_WORDS | BRIDGE_WORDS | POKER_WORDS


def condition_of(binder: Binder) -> Value | None:
    """The one yes or no in a binder's source, or None if that is blank."""
    terms = binder.source.terms
    if len(terms) > 1:
        raise binder.fault(terms[1], "Join conditions with 'and' or 'or', not with a comma.", "syntax")
    return binder.condition(terms[0]) if terms else None
