"""The JSON Schema of an answer, read from the types of its fields."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from cardodds._core.probability import Quantity
from cardodds._core.report import Stream
from cardodds._render.json import AS_TEXT, public_fields

Json = dict[str, Any]

_NUMBER, _TEXT = {"type": "number"}, {"type": "string"}
_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}
_DIGITS = {"type": ["string", "null"], "description": "A count in decimal digits, since it can pass 2^53."}


def record(**properties: Json) -> Json:
    """An object that has all these keys. A later release may add more."""
    return {"type": "object", "properties": properties, "required": list(properties)}


def _figure(kind: str, **more: Json) -> Json:
    return record(kind={"const": kind}, value=_NUMBER, text=_TEXT, **more)


FIGURE = {
    "description": "A probability or a mean.",
    "oneOf": [
        _figure(
            "exact", fraction={"type": ["string", "null"], "description": "Null in a row, if very long."}
        ),
        _figure("estimate", low=_NUMBER, high=_NUMBER, samples={"type": "integer"}),
        _figure("bound", low=_NUMBER, high=_NUMBER),
    ],
}


def named(schema: str) -> Json:
    return {"$ref": f"#/components/schemas/{schema}"}


def schema_of(annotation: Any) -> Json:
    """`tuple[str, ...]` gives `{"type": "array", "items": {"type": "string"}}`."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return {"enum": list(inner)}
    if origin in (Union, UnionType):
        return {"anyOf": [schema_of(each) for each in inner]}
    if origin in (tuple, Stream):
        return {"type": "array", "items": schema_of(inner[0])}
    if origin is Mapping:
        return {"type": "object", "additionalProperties": schema_of(inner[1])}
    if annotation in _SCALARS:
        return {"type": _SCALARS[annotation]}
    if issubclass(annotation, Quantity):
        return named("Figure")
    if issubclass(annotation, Stream):
        return schema_of(vars(annotation)["__orig_bases__"][0])
    hints = get_type_hints(annotation)
    return record(
        **{
            field.name: _DIGITS if field.metadata == AS_TEXT else schema_of(hints[field.name])
            for field in public_fields(annotation)
        }
    )
