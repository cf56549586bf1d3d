"""A few workers and a short queue before them."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from cardodds._api.limits import Limits
from cardodds._api.news import Tell
from cardodds._api.replies import Job, Reply, refusal
from cardodds._web.worker import Responder, Worker

BUSY = refusal(503, "busy", "The server is busy with other questions. Try again in a few seconds.")


class Pool:
    """Cancelling `run` takes its job out of the queue, or stops the worker that has it."""

    def __init__(self, respond: Responder, limits: Limits, *, heavy: bool) -> None:
        self._limits = limits
        self._workers = [Worker(respond, limits, heavy=heavy) for _ in range(limits.workers)]
        # Last in, first out: one user keeps one warm process, and the others need never start.
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._threads = ThreadPoolExecutor(limits.workers, thread_name_prefix="cardodds")
        self._running: set[threading.Event] = set()
        self._admitted = 0

    def warm_up(self) -> None:
        self._workers[-1].start()

    def close(self) -> None:
        for abandoned in self._running:
            abandoned.set()
        self._threads.shutdown()
        for worker in self._workers:
            worker.kill()

    async def run(self, job: Job, tell: Tell) -> Reply:
        if self._admitted >= self._limits.workers + self._limits.queue:
            return BUSY
        self._admitted += 1
        try:
            async with asyncio.timeout(self._limits.queue_seconds):
                worker = await self._idle.get()
        except TimeoutError:
            return BUSY
        else:
            return await self._run_on(worker, job, tell)
        finally:
            self._admitted -= 1

    async def _run_on(self, worker: Worker, job: Job, tell: Tell) -> Reply:
        abandoned = threading.Event()
        self._running.add(abandoned)
        loop = asyncio.get_running_loop()

        def tell_from_thread(line: bytes) -> None:
            loop.call_soon_threadsafe(tell, line)

        work = loop.run_in_executor(self._threads, worker.run, job, tell_from_thread, abandoned)
        # The worker is free when it has really stopped, which is later than when its client left.
        work.add_done_callback(lambda _: self._idle.put_nowait(worker))
        try:
            return await asyncio.shield(work)
        finally:
            abandoned.set()
            self._running.discard(abandoned)
