"""The lines that a `stream` job gives before its reply: progress, and interim reports."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from cardodds._api.limits import Limits
from cardodds._api.replies import Job, json_bytes, reply_with
from cardodds._calculators.early import hearing_early
from cardodds._core.progress import watching
from cardodds._core.text import sentence_case
from cardodds._render.answer import Answer

# Takes one JSON object, with no line end in it or after it.
Tell = Callable[[bytes], object]

_PROGRESS_SECONDS = 0.25


@contextmanager
def telling(job: Job, limits: Limits, tell: Tell, check: Callable[[], object]) -> Iterator[None]:
    """Run the job inside this. Each checkpoint calls `check`, which may raise to stop it."""
    due = time.monotonic() + _PROGRESS_SECONDS

    def watcher(doing: str, done: float | None) -> None:
        nonlocal due
        check()
        if job.form == "stream" and time.monotonic() >= due:
            due = time.monotonic() + _PROGRESS_SECONDS
            share = None if done is None else round(float(done), 3)
            tell(json_bytes({"progress": {"doing": sentence_case(doing), "done": share}}))

    def listener(answer: Answer) -> None:
        tell(b'{"interim":%b}' % reply_with(answer, job, limits).body)

    with ExitStack() as stack:
        stack.enter_context(watching(watcher))
        if job.form == "stream":
            stack.enter_context(hearing_early(listener))
        yield
