"""A table fitted to a terminal, with its chart drawn in. No figure is ever cut short."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rich import table as rich_table
from rich.cells import cell_len
from rich.console import JustifyMethod, RenderableType
from rich.padding import Padding
from rich.text import Text

from cardodds._core.probability import Quantity
from cardodds._core.report import Cell, Table
from cardodds._render.plain import can_show, printable

_GAP = 2
_NARROWEST_TEXT = 22
_BAR_WIDTHS = (6, 28)
_EIGHTHS = " ▏▎▍▌▋▊▉█"
_HEAT = ("", "on grey19", "on dark_green", "black on green3", "black on green_yellow")


@dataclass
class _Strip:
    """One column as it will be printed."""

    title: str
    cells: list[Text]
    right: bool
    width: int
    narrowest: int
    optional: bool = False


def table_parts(table: Table, width: int, encoding: str) -> Iterator[RenderableType]:
    """The whole table; else without optional columns, with its last one beneath, or as records."""
    room = width - _GAP
    strips = [_strip(table, index, encoding) for index in range(len(table.columns))]
    chart = table.chart
    if chart and (chart.kind == "heat" or len(chart.columns) > 3):
        yield from _slices(table, strips, room)
        return
    bars = _Strip("", [], False, _BAR_WIDTHS[1], _BAR_WIDTHS[0], optional=True)
    if chart and len(chart.columns) == 1:
        strips.insert(chart.columns[0] + 1, bars)
    fitted, beneath = _without_spares(strips, room, bars), None
    if _needed(fitted) > room and len(strips) > 2 and not strips[-1].right:
        fitted, beneath = _without_spares(strips[:-1], room, bars), strips[-1]
    if _needed(fitted) > room:
        yield from _records(table, [strip for strip in strips if strip is not bars], room)
        return
    _shrink(fitted, room, bars)
    if chart:
        bars.cells = _bars(table, chart.columns[0], bars.width, encoding)
    yield _grid(fitted, None)
    for index, row in enumerate(table.rows):
        yield _row(fitted, index, marked=row.marked)
        if beneath and beneath.cells[index]:
            yield Padding.indent(Text(_wrapped(beneath.cells[index], room - _GAP).plain, "dim"), 2 * _GAP)


def _without_spares(strips: list[_Strip], room: int, bars: _Strip) -> list[_Strip]:
    """Drop optional columns until the rest fit: the widest first, and the chart last."""
    while _needed(strips) > room and (spare := [strip for strip in strips if strip.optional]):
        dropped = max(spare, key=lambda strip: (strip is not bars, strip.width))
        strips = [strip for strip in strips if strip is not dropped]
    return strips


def _wrapped(cell: Text, width: int) -> Text:
    """A formula has no spaces, so it breaks after an operator, not in the middle of a number."""
    if cell.cell_len <= width:
        return cell
    lines = [""]
    for piece in re.split(r"(?<=[ +−·*])|(?<=-)(?=\d+[*c])", cell.plain):
        if lines[-1] and cell_len((lines[-1] + piece).rstrip()) > width:
            lines.append("")
        lines[-1] += piece
    return Text("\n".join(map(str.rstrip, lines)), cell.style, overflow="fold")


def _strip(table: Table, index: int, encoding: str) -> _Strip:
    column = table.columns[index]
    title = printable(column.title, encoding)
    cells = [Text(printable(column.show(row.cells[index]), encoding)) for row in table.rows]
    widest = max((cell.cell_len for cell in cells), default=0)
    right = table.is_numeric(index)
    title_word = max(map(cell_len, title.split()), default=0)
    narrowest = max(title_word, widest if right else min(widest, _NARROWEST_TEXT))
    return _Strip(title, cells, right, max(widest, cell_len(title)), narrowest, column.optional)


def _needed(strips: list[_Strip]) -> int:
    return sum(strip.narrowest + _GAP for strip in strips) - _GAP


def _shrink(strips: list[_Strip], room: int, bars: _Strip) -> None:
    excess = sum(strip.width + _GAP for strip in strips) - _GAP - room
    for strip in sorted(strips, key=lambda strip: (strip is not bars, strip.narrowest - strip.width)):
        cut = max(0, min(excess, strip.width - strip.narrowest))
        strip.width -= cut
        excess -= cut


def _size(cell: Cell) -> float:
    return abs(float(cell)) if isinstance(cell, int | Quantity) else 0.0


def _bars(table: Table, column: int, width: int, encoding: str) -> list[Text]:
    sizes = [_size(row.cells[column]) for row in table.rows]
    tallest = max(sizes, default=0) or 1
    smooth = can_show(_EIGHTHS, encoding)
    bars = []
    for row, size in zip(table.rows, sizes, strict=True):
        full, part = divmod(round(8 * width * size / tallest), 8)
        bar = (_EIGHTHS[8] * full + _EIGHTHS[part]).rstrip() if smooth else "#" * (full + (part > 3))
        bars.append(Text(bar, "green" if row.marked else "blue"))
    return bars


def _whole(table: Table, strips: list[_Strip]) -> Iterator[RenderableType]:
    yield _grid(strips, None)
    for index, row in enumerate(table.rows):
        yield _row(strips, index, marked=row.marked)


def _row(strips: list[_Strip], index: int, *, marked: bool) -> RenderableType:
    """One line of text if every cell fits, which is far quicker to print than a grid."""
    if any(strip.cells[index].cell_len > strip.width or "\n" in strip.cells[index].plain for strip in strips):
        return _grid(strips, index, marked=marked)
    line = Text(">" if marked else " ", "bold" if marked else "")
    for place, strip in enumerate(strips):
        cell = strip.cells[index]
        spare = strip.width - cell.cell_len
        before, after = (spare, 0) if strip.right else (0, spare)
        line.append(" " * (before + _GAP - (place == 0))).append_text(cell).append(" " * after)
    return line


def _grid(strips: list[_Strip], index: int | None, *, marked: bool = False) -> rich_table.Table:
    """One row with its cells wrapped, or with no `index` the titles."""
    grid = rich_table.Table(box=None, padding=0, header_style="dim", show_header=index is None)
    for strip in strips:
        grid.add_column(width=_GAP)
        justify: JustifyMethod = "right" if strip.right else "left"
        grid.add_column(Text(strip.title), width=strip.width, justify=justify, overflow="fold")
    if index is not None:
        cells = [cell for strip in strips for cell in (Text(), _wrapped(strip.cells[index], strip.width))]
        grid.add_row(Text(">" * marked), *cells[1:], style="bold" if marked else None)
    return grid


def _slices(table: Table, strips: list[_Strip], room: int) -> Iterator[RenderableType]:
    """A wide table a few columns at a time, each with the labels; a heat map is shaded."""
    if table.chart and table.chart.kind == "heat":
        shaded = table.chart.columns
        hottest = max((_size(row.cells[index]) for row in table.rows for index in shaded), default=0) or 1
        for index in shaded:
            for row, cell in zip(table.rows, strips[index].cells, strict=True):
                cell.stylize(_HEAT[round((len(_HEAT) - 1) * _size(row.cells[index]) / hottest)])
    labels, *rest = strips
    batch = [labels]
    for strip in rest:
        if len(batch) > 1 and sum(each.width + _GAP for each in batch) + strip.width > room:
            yield from _whole(table, batch)
            yield Text()
            batch = [labels]
        batch.append(strip)
    yield from _whole(table, batch)


def _records(table: Table, strips: list[_Strip], room: int) -> Iterator[RenderableType]:
    first, *rest = strips
    for index, row in enumerate(table.rows):
        label = f"{first.title}: " if first.right else ""
        yield Text.assemble(
            "> " if row.marked else "", label, first.cells[index], style="bold", overflow="fold"
        )
        for strip in rest:
            if strip.cells[index]:
                yield Padding.indent(_wrapped(Text(f"{strip.title}: ") + strip.cells[index], room), _GAP)
