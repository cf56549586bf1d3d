"""A request's values, from its query string and its JSON body, checked against the limits."""

import json
from collections.abc import Mapping
from urllib.parse import parse_qs

from cardodds._api.limits import Limits
from cardodds._api.replies import Refused
from cardodds._calculators.calculator import Calculator
from cardodds._core.errors import CardOddsError, unknown_name

_DEEPEST = 4
_MOST_ITEMS = 20_000


def check_values(values: Mapping[str, object], calculator: Calculator, limits: Limits) -> None:
    """Refuse at once what would otherwise wait for a worker only to be refused."""
    for name, value in values.items():
        if name not in calculator.parameters:
            raise unknown_name("parameter", name, calculator.parameters, name)
        if value is None or (isinstance(value, str) and not value.strip()):
            continue
        read = calculator.parameters[name].kind.read(value, name)
        ceiling = limits.ceiling(name)
        if ceiling is not None and isinstance(read, int | float) and read > ceiling:
            message = f"`{name}` can be at most {ceiling:,g} here. The cardodds command allows more."
            raise CardOddsError("limit", message, name)


def query_values(query: bytes, limits: Limits) -> dict[str, list[str]]:
    """Each name with every value that it is given."""
    if len(query) > limits.query_bytes:
        message = (
            f"A query string can have at most {limits.query_bytes:,} bytes. Send a POST with a JSON body."
        )
        raise Refused(414, "limit", message)
    return parse_qs(query.decode(errors="replace"), keep_blank_values=True)


def check_length(length: int, limits: Limits) -> None:
    if length > limits.body_bytes:
        raise Refused(413, "limit", f"A request can have at most {limits.body_bytes:,} bytes. Send less.")


def body_values(body: bytes) -> dict[str, list[object]]:
    """Each key with every value that it is given."""
    outermost: list[tuple[str, object]] = []

    def as_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
        # An object ends after those inside it.
        outermost[:] = pairs
        return dict(pairs)

    try:
        values = json.loads(body, object_pairs_hook=as_object) if body.strip() else {}
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise Refused(400, "syntax", 'The body must be a JSON object of parameters, such as {"draws": 5}.')
    given: dict[str, list[object]] = {}
    for name, value in outermost:
        given.setdefault(name, []).append(value)
    _check_shape([value for _, value in outermost])
    return given


def _check_shape(values: list[object]) -> None:
    """Values are walked again on their way to a worker, which must be quick and cannot go deep."""
    level: list[object] = [values]
    for _ in range(_DEEPEST + 1):
        nested = (item for item in level if isinstance(item, dict | list))
        level = [inner for item in nested for inner in (item.values() if isinstance(item, dict) else item)]
        if not level:
            return
        if len(level) > _MOST_ITEMS:
            break
    message = f"The body can nest {_DEEPEST} levels deep, with at most {_MOST_ITEMS:,} values on a level."
    raise Refused(413, "limit", message)
