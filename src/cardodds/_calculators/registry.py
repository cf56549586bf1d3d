"""The calculators, each imported only when it is wanted."""

from importlib import import_module

from cardodds._calculators.calculator import DEFINED, Calculator

NAMES = (
    "draw",
    "split",
    "table",
    "suit",
    "ask",
    "deck",
    "deal",
    "dealer",
    "equity",
    "contract",
    "lead",
    "record",
    "mana",
)


def load(name: str) -> Calculator:
    """One of `NAMES`."""
    import_module(f"cardodds._calculators.{name}.calculator")
    return DEFINED[name]
