"""Looser conditions that speak of fewer tracks. Every deal that meets the condition meets them too."""

from collections.abc import Collection

from cardodds._engine.bridge.leaves import Seats
from cardodds._engine.model import expressions as ex
from cardodds._engine.model.expressions import FALSE, TRUE, Node
from cardodds._engine.model.leaves import Tally


def loosen(condition: Node, tracks: Collection[Seats]) -> Node:
    """What the condition demands of these tracks. Tests that need any other are taken as passed."""
    decided: set[Node] = set()
    # What must hold for each node to be true, and for it to be false.
    demands: dict[Node, tuple[Node, Node]] = {}

    def demands_of(node: Node) -> tuple[Node, Node]:
        return (ex.truth(node), ex.negate(node)) if node in decided else demands[node]

    for node in ex.walk([condition]):
        if node.piles in tracks if node.is_a(Tally) else _follows(node, decided):
            decided.add(node)
        elif node.op in ("and", "or"):
            if_true, if_false = zip(*map(demands_of, node.args), strict=True)
            same, dual = (ex.all_of, ex.any_of) if node.op == "and" else (ex.any_of, ex.all_of)
            demands[node] = same(*if_true), dual(*if_false)
        elif node.op == "not" or (node.op == "eq" and node.args[1] is FALSE):
            demands[node] = demands_of(node.args[0])[::-1]
        elif node.op == "if":
            (yes, no), then, otherwise = map(demands_of, node.args)
            true, false = (
                ex.any_of(ex.all_of(yes, then[at]), ex.all_of(no, otherwise[at])) for at in range(2)
            )
            demands[node] = true, false
        else:
            demands[node] = TRUE, TRUE
    return demands_of(condition)[0]


def _follows(node: Node, decided: set[Node]) -> bool:
    return not node.leaf and decided.issuperset(node.args)
