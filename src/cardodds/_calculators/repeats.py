"""What becomes of a parameter that is given more than once, on a command line or in a request."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from cardodds._core.doubts import Doubt, Reading
from cardodds._core.kinds import Text
from cardodds._core.parameters import Parameter
from cardodds._core.text import counted, quoted
from cardodds._render.answer import Answer

A = TypeVar("A", bound=Answer)

_MOST_READINGS = 3


def settled(
    given: Mapping[str, Sequence[object]], parameters: Mapping[str, Parameter]
) -> tuple[dict[str, Any], tuple[str, ...]]:
    """One value for each name, and warnings. Text that can add up does; otherwise the last value counts."""
    values: dict[str, object] = {}
    warnings = []
    for name, each in given.items():
        kind = parameters[name].kind if name in parameters else None
        each = [value for value in each if value is not None and str(value).strip()] or each[-1:]
        if not each:
            continue
        if len(each) > 1 and isinstance(kind, Text) and (kind.repeated or kind.adds_up):
            values[name] = [
                item for value in each for item in (value if isinstance(value, list) else [value])
            ]
        else:
            values[name] = each[-1]
            if lost := {str(value): value for value in each if str(value) != str(each[-1])}:
                warnings.append(_last_counts(name, len(each), each[-1], list(lost.values())))
    return values, tuple(warnings)


def _last_counts(name: str, times: int, last: object, lost: list[object]) -> Doubt:
    def word(value: object) -> str:
        return ("on" if value else "off") if isinstance(value, bool) else quoted(value)

    said = f"`{name}` is given {counted(times, 'time')}, but takes one value. The last is used: {word(last)}."
    return Doubt(
        said, *(Reading(word(value), {name: value}, "give it alone") for value in lost[:_MOST_READINGS])
    )


def warned(answer: A, warnings: tuple[str, ...]) -> A:
    """The answer with these warnings first."""
    return replace(answer, warnings=(*warnings, *answer.warnings)) if warnings else answer
