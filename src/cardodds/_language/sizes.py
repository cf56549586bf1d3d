"""Refuses a question whose numbers would not fit the engine's."""

from collections.abc import Sequence

from cardodds._core.errors import CardOddsError
from cardodds._engine.model.bounds import overflowing
from cardodds._engine.model.expressions import Node
from cardodds._engine.model.query import Dealing


def check_size(roots: Sequence[Node], dealing: Dealing, field: str) -> None:
    if overflowing(roots, dealing):
        raise CardOddsError("limit", "The numbers here can grow past 10^18. Use smaller ones.", field)
