"""What a condition demands of some of its leaves. Saved seeds depend on it: see `dealing/sampler.py`."""

from collections.abc import Callable

from cardodds._engine.model import expressions as ex
from cardodds._engine.model.expressions import FALSE, TRUE, Node


def demanded(condition: Node, is_known: Callable[[Node], bool]) -> Node:
    """A looser condition, of the known leaves alone. Tests that need any other are taken as passed.

    Of `(a and x) or (b and not x)`, with `x` not known, it is `a or b`.
    """
    decided: set[Node] = set()
    # What must hold for each node to be true, and for it to be false.
    demands: dict[Node, tuple[Node, Node]] = {}

    def demands_of(node: Node) -> tuple[Node, Node]:
        return (ex.truth(node), ex.negate(node)) if node in decided else demands[node]

    for node in ex.walk([condition]):
        if decided.issuperset(node.args) and (not node.leaf or is_known(node)):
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
