"""Shows that long work is alive, and its first figure."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from cardodds._calculators.early import early_listener, hearing_early
from cardodds._cli.streams import tell
from cardodds._core.progress import watching
from cardodds._core.text import sentence_case
from cardodds._render.answer import Answer
from cardodds._render.plain import printable

if TYPE_CHECKING:
    from rich.status import Status

_QUIET_SECONDS = 0.7


@contextmanager
def showing_progress(
    *, plainly: bool = False, spinner: bool = True, first_figure: Callable[[str], str] | None = None
) -> Iterator[None]:
    """On a terminal, a spinner appears once the work has taken a while, and goes when it ends.

    `plainly` prints a line each second instead, even into a file. With `first_figure`, which rewords
    a headline, the spinner also carries a first estimate, so the final answer takes its place.
    """
    due = time.monotonic() + (0 if plainly else _QUIET_SECONDS)
    status: Status | None = None
    first, words = "", "Working..."
    other_listener = early_listener()

    def show() -> None:
        nonlocal status
        from rich.console import Console
        from rich.text import Text

        text = Text(printable(f"{first}{words} (Ctrl-C stops it)", sys.stderr.encoding or "ascii"))
        if status is None:
            status = stack.enter_context(Console(stderr=True).status(text, spinner="line"))
        status.update(text)

    def watcher(doing: str, done: float | None) -> None:
        nonlocal due, words
        words = sentence_case(doing) + ("..." if done is None else f"... {done:.0%}")
        if time.monotonic() < due:
            return
        if plainly:
            tell(words)
            due = time.monotonic() + 1
        else:
            show()

    def listener(answer: Answer) -> None:
        nonlocal due, first
        if other_listener:
            other_listener(answer)
        report = answer._report()
        if first_figure and report.headline and report.verbatim is None:
            due, first = 0, f"First estimate: {first_figure(report.headline)}\n"
            show()

    with ExitStack() as stack:
        if plainly or (spinner and sys.stderr.isatty()):
            stack.enter_context(watching(watcher))
            if first_figure and not plainly:
                stack.enter_context(hearing_early(listener))
        yield
