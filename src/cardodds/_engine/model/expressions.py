"""The expression graph: a whole number that depends on the deal. Every front end builds one.

Nodes are interned, so equal expressions are the same object and compare with `is`. The graph is
shared, not a tree: visit it with `walk`, never by plain recursion. Truth is 1 and falsehood 0,
and any number but 0 counts as true.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

from cardodds._engine.model.leaves import Leaf, Piles, Random, Tally, as_hand

Op = Literal[
    "const", "leaf", "lookup",
    "add", "mul", "div", "mod", "min", "max", "eq", "le", "and", "or", "not", "if",
]  # fmt: skip
Comparison = Literal["==", "!=", "<", "<=", ">", ">="]


class Data(NamedTuple):
    """What a node holds besides its operands. Each op uses only the fields that its maker sets."""

    value: int = 0
    leaf: Leaf | None = None
    table: tuple[tuple[tuple[int, ...], int], ...] = ()


class Node:
    """One operation. Make nodes only with the functions below. A leaf's `piles` are all that it reads."""

    __slots__ = ("__weakref__", "args", "data", "leaf", "op", "piles")

    def __init__(self, op: Op, args: tuple["Node", ...], data: Data) -> None:
        self.op = op
        self.args = args
        self.data = data
        self.leaf = data.leaf
        self.piles: Piles = as_hand(sum(data.leaf.hands, ())) if data.leaf else ()

    def is_a(self, *classes: type[Leaf]) -> bool:
        """Whether this is a leaf of one of these very classes. A subclass has other rules, so it is not."""
        return type(self.leaf) in classes

    @property
    def weights(self) -> tuple[int, ...]:
        """What each kind is worth to a tally. Any other node refuses, so that it is never taken for one."""
        if type(self.leaf) is not Tally:
            raise TypeError(f"{self!r} is not a tally")
        return self.leaf.weights

    def __reduce__(self) -> tuple[object, ...]:
        """A copy, or a pickle that is read back, is interned like any other node."""
        return _node, (self.op, self.args, self.data)

    def __repr__(self) -> str:
        return f"<{self.op} of {len(self.args)}>" if self.args else f"<{self.leaf or self.data.value}>"


_NO_DATA = Data()
_interned: WeakValueDictionary[tuple[Op, tuple[Node, ...], Data], Node] = WeakValueDictionary()


def _node(op: Op, args: Iterable[Node] = (), data: Data = _NO_DATA) -> Node:
    key = (op, tuple(args), data)
    return _interned.get(key) or _interned.setdefault(key, Node(*key))


def const(value: int) -> Node:
    return _node("const", data=Data(int(value)))


FALSE, TRUE = const(0), const(1)


def leaf(reading: Leaf, *operands: Node) -> Node:
    """The node for any leaf."""
    return _node("leaf", operands, Data(leaf=reading))


def tally(piles: Iterable[int], weights: Sequence[int]) -> Node:
    """The sum of `weights[kind]` over the cards in these piles: a count, a suit length, points."""
    hand = as_hand(piles)
    return leaf(Tally((hand,), tuple(weights))) if hand and any(weights) else FALSE


def random_below(limit: Node, serial: int) -> Node:
    """A random number from 0 up to `limit` - 1. Nodes with different serials are independent."""
    return leaf(Random((), serial), limit)


def lookup(keys: Sequence[Node], table: Mapping[tuple[int, ...], int], default: int = 0) -> Node:
    """The entry for the keys' values: a shape from four lengths, a score from tricks."""
    if all(key.op == "const" for key in keys):
        return const(table.get(tuple(key.data.value for key in keys), default))
    return _node("lookup", keys, Data(default, table=tuple(sorted(table.items()))))


def _split(op: Op, operands: Iterable[Node]) -> tuple[list[int], list[Node]]:
    """The constants and the rest, with small nested uses of `op` opened up.

    Opening up large ones would let a few shared definitions grow into millions of operands.
    """
    flat = [part for x in operands for part in (x.args if x.op == op and len(x.args) <= 64 else [x])]
    return [x.data.value for x in flat if x.op == "const"], [x for x in flat if x.op != "const"]


def _joined(op: Op, operands: list[Node]) -> Node:
    return operands[0] if len(operands) == 1 else _node(op, operands)


def add(*terms: Node) -> Node:
    constants, rest = _split("add", terms)
    return _joined("add", [*rest, const(sum(constants))] if sum(constants) or not rest else rest)


def multiply(left: Node, right: Node) -> Node:
    """A product. A constant factor comes first."""
    if right.op == "const":
        left, right = right, left
    if right.op == "const":
        return const(left.data.value * right.data.value)
    return FALSE if left is FALSE else right if left is TRUE else _node("mul", [left, right])


def subtract(left: Node, right: Node) -> Node:
    return add(left, multiply(const(-1), right))


def divide(left: Node, right: Node) -> Node:
    """The quotient cut towards zero, as in C. Dividing by zero gives 0; front ends check for it."""
    if left.op == right.op == "const":
        top, bottom = left.data.value, right.data.value
        return const(bottom and abs(top) // abs(bottom) * (1 if top * bottom > 0 else -1))
    return _node("div", [left, right])


def remainder(left: Node, right: Node) -> Node:
    """`left - right * divide(left, right)`."""
    if left.op == right.op == "const":
        return subtract(left, multiply(right, divide(left, right)))
    return _node("mod", [left, right])


def _extreme(op: Op, pick: Callable[[list[int]], int], operands: Iterable[Node]) -> Node:
    constants, rest = _split(op, operands)
    return _joined(op, [*dict.fromkeys(rest), *([const(pick(constants))] if constants else [])])


def minimum(*operands: Node) -> Node:
    return _extreme("min", min, operands)


def maximum(*operands: Node) -> Node:
    return _extreme("max", max, operands)


def compare(left: Node, comparison: Comparison, right: Node) -> Node:
    """Any comparison, in terms of `eq`, `le` and `not`."""
    if comparison in ("<", ">="):
        left, right = right, left
    op: Op = "eq" if comparison in ("==", "!=") else "le"
    if left.op == right.op == "const":
        test = const(
            left.data.value == right.data.value if op == "eq" else left.data.value <= right.data.value
        )
    else:
        test = TRUE if left is right else _node(op, [left, right])
    return negate(test) if comparison in ("!=", "<", ">") else test


def between(operand: Node, low: int, high: int) -> Node:
    return all_of(compare(operand, ">=", const(low)), compare(operand, "<=", const(high)))


def is_yes_no(node: Node) -> bool:
    """Whether a node is 0 or 1 by its very form."""
    if node.op == "lookup":
        return {node.data.value, *(value for _, value in node.data.table)} <= {0, 1}
    return node.op in ("eq", "le", "and", "or", "not") or node in (FALSE, TRUE)


def truth(operand: Node) -> Node:
    """1 where the operand is not zero."""
    return operand if is_yes_no(operand) else compare(operand, "!=", FALSE)


def negate(operand: Node) -> Node:
    operand = truth(operand)
    if operand.op == "const":
        return const(1 - operand.data.value)
    return operand.args[0] if operand.op == "not" else _node("not", [operand])


def all_of(*conditions: Node) -> Node:
    constants, rest = _split("and", map(truth, conditions))
    return const(all(constants)) if 0 in constants or not rest else _joined("and", list(dict.fromkeys(rest)))


def any_of(*conditions: Node) -> Node:
    constants, rest = _split("or", map(truth, conditions))
    return const(any(constants)) if 1 in constants or not rest else _joined("or", list(dict.fromkeys(rest)))


def choose(condition: Node, then: Node, otherwise: Node) -> Node:
    condition = truth(condition)
    if condition.op == "const" or then is otherwise:
        return otherwise if condition is FALSE else then
    return _node("if", [condition, then, otherwise])


_MAKERS: dict[Op, Callable[..., Node]] = {
    "add": add,
    "mul": multiply,
    "div": divide,
    "mod": remainder,
    "min": minimum,
    "max": maximum,
    "eq": lambda left, right: compare(left, "==", right),
    "le": lambda left, right: compare(left, "<=", right),
    "and": all_of,
    "or": any_of,
    "not": negate,
    "if": choose,
}


def rebuild(node: Node, args: Sequence[Node]) -> Node:
    """The same operation on other operands, simplified."""
    if tuple(args) == node.args:
        return node
    if node.op == "lookup":
        return lookup(args, dict(node.data.table), node.data.value)
    return leaf(node.leaf, *args) if node.leaf else _MAKERS[node.op](*args)


def tests_of(condition: Node) -> tuple[Node, ...]:
    """The tests that must all pass."""
    return condition.args if condition.op == "and" else (condition,)


def walk(roots: Iterable[Node], stop_at: Callable[[Node], bool] | None = None) -> list[Node]:
    """Every node under the roots once, operands first, not looking inside those to `stop_at`."""
    order: list[Node] = []
    seen: set[Node] = set()
    path: list[Node] = []
    unvisited = [iter(roots)]
    while unvisited:
        for node in unvisited[-1]:
            if node not in seen:
                seen.add(node)
                if not (stop_at and stop_at(node)) and node.args:
                    path.append(node)
                    unvisited.append(iter(node.args))
                    break
                order.append(node)
        else:
            unvisited.pop()
            if path:
                order.append(path.pop())
    return order


def has_only(roots: Iterable[Node], *classes: type[Leaf]) -> bool:
    """Whether every leaf under the roots is of one of these very classes."""
    return all(node.is_a(*classes) for node in walk(roots) if node.leaf)


def moved(roots: Sequence[Node], to: Callable[[Piles], Iterable[int]]) -> list[Node]:
    """The roots with each hand of each leaf in other piles."""
    made: dict[Node, Node] = {}
    for node in walk(roots):
        args = [made[arg] for arg in node.args]
        made[node] = leaf(node.leaf.moved(to), *args) if node.leaf else rebuild(node, args)
    return [made[root] for root in roots]


def substitute(roots: Sequence[Node], replacements: Mapping[Node, Node]) -> list[Node]:
    """The roots with some of their nodes replaced."""
    made = dict(replacements)
    for node in walk(roots, replacements.__contains__):
        if node not in made:
            made[node] = rebuild(node, [made[arg] for arg in node.args])
    return [made[root] for root in roots]
