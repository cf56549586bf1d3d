"""Writes an answer in the form that was asked for."""

import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import TextIO

from cardodds._cli.progress import showing_progress
from cardodds._cli.streams import fail, tell, write_utf8
from cardodds._core.report import Report
from cardodds._core.text import quoted
from cardodds._render.answer import Answer
from cardodds._render.csv import as_csv
from cardodds._render.json import json_pieces

# In a pipe or a file each row keeps to one line.
_PIPE_WIDTH = 240


@dataclass
class Output:
    """`reword` puts the parameters that a sentence names as flags. Bad choices fail before any work."""

    as_json: bool
    as_csv: bool
    plot: str | None
    reword: Callable[[str], str]
    _boards_written: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        if self.as_json and self.as_csv:
            fail("Choose one of --json and --csv.")
        if self.plot is not None and Path(self.plot).suffix.lower() not in (".png", ".svg"):
            fail(f"--plot takes a file name that ends in .png or .svg, not {quoted(self.plot)}.")
        if self.plot and not find_spec("matplotlib"):
            fail(
                "--plot needs matplotlib: pip install matplotlib (with pipx: pipx inject cardodds matplotlib)"
            )

    @property
    def takes_boards_first(self) -> bool:
        """JSON and CSV are one answer, and a chart that cannot be saved must fail before any board."""
        return not (self.as_json or self.as_csv or self.plot)

    def write_boards(self, answer: Answer, *, progress_lines: bool) -> None:
        """Write and flush an answer's boards, unless a first answer has brought them already."""
        boards = answer._report().verbatim
        if boards is not None and not self._boards_written:
            write_utf8()
            _pour(boards, progress_lines)
            self._boards_written = True

    def write(self, answer: Answer, *, progress_lines: bool) -> None:
        if self.plot:
            _save_chart(answer._report(), Path(self.plot))
        if self.as_json:
            _pour(json_pieces(answer), progress_lines)
            return
        report = answer._report().reworded(self.reword)
        if self.as_csv:
            _write_csv(report)
        elif report.verbatim is None:
            _show(report, sys.stdout)
        else:
            self.write_boards(answer, progress_lines=progress_lines)
            _show(report, sys.stderr)


def _pour(pieces: Iterable[str], progress_lines: bool) -> None:
    # Boards are dealt as they are written. A spinner takes over sys.stdout, so keep the real one.
    out = sys.stdout
    with showing_progress(plainly=progress_lines, spinner=not out.isatty()):
        out.writelines(pieces)
    out.flush()


def _write_csv(report: Report) -> None:
    if not report.tables:
        fail("This answer has no table to write as CSV. Use --json for its figures.")
    write_utf8()
    print(as_csv(report.tables[0]), end="", flush=True)
    for warning in report.warnings:
        tell(f"Warning: {warning}")


def _show(report: Report, stream: TextIO) -> None:
    from rich.console import Console

    from cardodds._render.terminal import show

    width = None if stream.isatty() or os.environ.get("COLUMNS", "").isdigit() else _PIPE_WIDTH
    console = Console(file=stream, width=width, highlight=False, markup=False, emoji=False)
    console.width = max(20, console.width)
    show(report, console)


def _save_chart(report: Report, path: Path) -> None:
    from cardodds._render.plot import as_picture, default_chart

    tables = [table for table in report.tables if table.rows]
    charted = [table for table in tables if table.chart] or [
        table for table in tables if default_chart(table)
    ]
    if not charted:
        fail("This answer has no chart to plot. Ask for a distribution or a table.")
    picture = as_picture(charted[0], report.headline, path.suffix.lower()[1:])
    try:
        path.expanduser().write_bytes(picture)
    except OSError as error:
        fail(f"Cannot write {quoted(path)}: {error.strerror}. Choose another place for --plot.")
    tell(f"Saved the chart as {path}")
