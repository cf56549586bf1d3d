"""Exact counts for any deck and any piles, in plain Python.

`counter` splits a query into folds; `problem` turns each into running sums and classes of cards;
`order` says which class to deal next; `states` deals them. A state has three parts, each with a file:
the room in the `piles`, the running `sums`, and the `terms` of the formula that is left. After each
class the `judge` finds what the sums have made certain, or `implied`.
"""

from cardodds._engine.fold.counter import can_count, count

__all__ = ["can_count", "count"]
