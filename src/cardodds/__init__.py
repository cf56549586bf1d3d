"""Exact odds for card games. The names in `__all__` are public, and nothing else is.

>>> import cardodds
>>> cardodds.draw(deck=52, successes=4, draws=5, want=2).exactly
Probability(2162/54145 = 3.99%)

Each function gives a frozen `Answer`, made of `Probability` and `Quantity` values, and raises
`CardOddsError` for input that it cannot answer.
"""

import importlib as _importlib
import typing as _typing

from cardodds._core.version import __version__

__all__ = [
    "Answer",
    "AskAnswer",
    "CardOddsError",
    "ContractAnswer",
    "DealAnswer",
    "DealerAnswer",
    "Deck",
    "DrawAnswer",
    "EquityAnswer",
    "LeadAnswer",
    "ManaAnswer",
    "Probability",
    "Quantity",
    "RecordAnswer",
    "SplitAnswer",
    "SuitAnswer",
    "TableAnswer",
    "__version__",
    "ask",
    "contract",
    "deal",
    "dealer",
    "draw",
    "equity",
    "lead",
    "mana",
    "read_deck",
    "record",
    "split",
    "suit",
    "table",
]  # fmt: skip

# Each name is imported on first use, so that a quick question never waits for the other calculators.
_HOMES = {
    "_core.errors": ("CardOddsError",),
    "_core.probability": ("Probability", "Quantity"),
    "_render.answer": ("Answer",),
    "_calculators.ask.calculator": ("ask", "AskAnswer"),
    "_calculators.deal.calculator": ("deal", "DealAnswer"),
    "_calculators.dealer.calculator": ("dealer", "DealerAnswer"),
    "_calculators.deck.calculator": ("read_deck", "Deck"),
    "_calculators.draw.calculator": ("draw", "DrawAnswer"),
    "_calculators.contract.calculator": ("contract", "ContractAnswer"),
    "_calculators.lead.calculator": ("lead", "LeadAnswer"),
    "_calculators.mana.calculator": ("mana", "ManaAnswer"),
    "_calculators.record.calculator": ("record", "RecordAnswer"),
    "_calculators.equity.calculator": ("equity", "EquityAnswer"),
    "_calculators.split.calculator": ("split", "SplitAnswer"),
    "_calculators.suit.calculator": ("suit", "SuitAnswer"),
    "_calculators.table.calculator": ("table", "TableAnswer"),
}

if _typing.TYPE_CHECKING:
    from cardodds._calculators.ask.answer import AskAnswer
    from cardodds._calculators.ask.calculator import ask
    from cardodds._calculators.contract.answer import ContractAnswer
    from cardodds._calculators.contract.calculator import contract
    from cardodds._calculators.deal.answer import DealAnswer
    from cardodds._calculators.deal.calculator import deal
    from cardodds._calculators.dealer.answer import DealerAnswer
    from cardodds._calculators.dealer.calculator import dealer
    from cardodds._calculators.deck.calculator import read_deck
    from cardodds._calculators.draw.answer import DrawAnswer
    from cardodds._calculators.draw.calculator import draw
    from cardodds._calculators.equity.answer import EquityAnswer
    from cardodds._calculators.equity.calculator import equity
    from cardodds._calculators.lead.answer import LeadAnswer
    from cardodds._calculators.lead.calculator import lead
    from cardodds._calculators.mana.answer import ManaAnswer
    from cardodds._calculators.mana.calculator import mana
    from cardodds._calculators.record.answer import RecordAnswer
    from cardodds._calculators.record.calculator import record
    from cardodds._calculators.split.answer import SplitAnswer
    from cardodds._calculators.split.calculator import split
    from cardodds._calculators.suit.answer import SuitAnswer
    from cardodds._calculators.suit.calculator import suit
    from cardodds._calculators.table.answer import TableAnswer
    from cardodds._calculators.table.calculator import table
    from cardodds._core.errors import CardOddsError
    from cardodds._core.probability import Probability, Quantity
    from cardodds._decks.deck import Deck
    from cardodds._render.answer import Answer
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(_importlib.import_module(f"cardodds.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'cardodds' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
