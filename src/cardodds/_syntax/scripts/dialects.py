"""Where DealerV2 reads a script otherwise than it looks: its decimals, and its numbers for `altcount`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from cardodds._core.errors import Span
from cardodds._syntax.scripts import tree
from cardodds._syntax.scripts.tree import Expression, Operation, Script
from cardodds._syntax.scripts.words import COUNTS

# A `decimal` is in hundredths too, but was written with a point. None is a bare number, or is unknown.
Unit = Literal["whole", "hundredths", "decimal"] | None

_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_IN_HUNDREDTHS = ("ltc", "cccc", "quality")
# No hand has more than 40 of anything, and few values in hundredths are as small as that.
_MOST_POINTS = 40


def with_later_altcounts(script: Script) -> Script:
    """`altcount 2` sets pt0 in dealer and pt2 in DealerV2. The counts that the script uses tell which."""
    scales = [
        each for each in script.statements if isinstance(each, tree.Scale) and each.altcount is not None
    ]
    later = {each: COUNTS[(each.altcount or 0) + 2] for each in scales if (each.altcount or 0) < 10}
    used = {part.name for part in script.expressions() if isinstance(part, tree.Measure)}
    for_later = sum(count in used for count in later.values()) + any(each.decimal for each in scales)
    # Every script uses hcp and many controls, so those prove nothing.
    for_classic = sum(each.count in used - {"hcp", "controls"} for each in scales)
    if len(later) < len(scales) or for_later <= for_classic:
        return script
    statements = (
        replace(each, count=later[each]) if isinstance(each, tree.Scale) and each in later else each
        for each in script.statements
    )
    return replace(script, statements=tuple(statements))


def is_later_altcount(scale: tree.Scale) -> bool:
    return scale.altcount is not None and COUNTS[scale.altcount] != scale.count


def units_of(script: Script) -> dict[Expression, Unit]:
    """What each expression counts in, as far as its form shows."""
    scales = {each.count: each for each in script.statements if isinstance(each, tree.Scale)}
    values = {each.name: each.value for each in script.statements if isinstance(each, tree.Definition)}
    units: dict[Expression, Unit] = {}
    for part in script.expressions():
        inner = [units[operand] for operand in part.operands]
        unit: Unit = None
        match part:
            case tree.Number(decimal=True):
                unit = "decimal"
            case tree.Variable() if part.name in values:
                unit = units.get(values[part.name])
            case tree.Measure() if part.name in scales:
                unit = "decimal" if scales[part.name].decimal else None
            case tree.Measure() | tree.Tricks():
                unit = "hundredths" if getattr(part, "name", "") in _IN_HUNDREDTHS else "whole"
            case Operation(operator="+" | "-" | "negative" | "?:"):
                unit = next((each for each in inner[part.operator == "?:" :] if each), None)
            case Operation(operator="*") if "decimal" in inner and "whole" in inner:
                unit = "decimal"
        units[part] = unit
    return units


def check_decimals(script: Script) -> None:
    """`hcp(north) > 12.5` would compare the points with 1250."""
    source, units = script.source, units_of(script)
    for part in units:
        if isinstance(part, Operation) and part.operator in ("+", "-", *_COMPARISONS):
            by_unit = {units[operand]: source.excerpt(operand.span) for operand in part.operands}
            if by_unit.keys() == {"whole", "decimal"}:
                message = (
                    f"{by_unit['decimal']} is counted in hundredths, as in DealerV2, but {by_unit['whole']} "
                    f"in whole numbers. Write 100 * ({by_unit['whole']})."
                )
                raise source.error("invalid", part.span, message)


def lost_hundredths(script: Script) -> Iterator[tuple[Span, str]]:
    """Warnings for `ltc(north) < 7`, which compares with seven hundredths."""
    units = units_of(script)
    for part in units:
        if not isinstance(part, Operation):
            continue
        fine = [each for each in part.operands if units[each] in ("hundredths", "decimal")]
        small = [
            each.value
            for each in part.operands
            if isinstance(each, tree.Number) and not each.decimal and 0 < each.value <= _MOST_POINTS
        ]
        if part.operator in _COMPARISONS and fine and small:
            value, number = script.source.excerpt(fine[0].span), small[0]
            mend = f"For {number}, write {number}.0."
            yield part.span, f"{value} counts in hundredths, so {number} means {number / 100}. {mend}"
        elif part.operator in ("*", "/") and len(fine) == 2 and "decimal" in map(units.get, fine):
            result = (
                "ten-thousandths. Divide it by 100"
                if part.operator == "*"
                else "whole numbers. Multiply by 100 first"
            )
            yield part.span, f"Both sides count in hundredths, so the result is in {result}."
