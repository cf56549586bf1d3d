"""The built site: what a first visit fetches and waits for, and how much slower the library is there."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from bench.harness import Result, duration, faster, process
from bench.web import serving
from hosting.trying import KEPT, FileServer, find_chromium, node

MOST_MEGABYTES = 8
FIGURE = "#answer[data-state=current] .figure"
NEW_QUESTION = "#/v1/draw?successes=4&draws=13&want=4"
VISITS = {
    "First screen with its answers": ("", ".players strong:not(:empty)"),
    "First new answer": (NEW_QUESTION, FIGURE),
    "First new answer that needs numpy": ("#/v1/ask?hand=6&question=poker>=flush", FIGURE),
}


def output_of(script: str, *arguments: object) -> str:
    done = node(script, *arguments)
    if done.returncode:
        raise RuntimeError(done.stdout)
    return done.stdout


def visit(browser: Browser, address: str, awaited: str) -> float:
    """The wall time until something shows, with nothing in the browser's caches."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        start = time.perf_counter()
        page.goto(address)
        page.wait_for_selector(awaited, timeout=120_000)
        return time.perf_counter() - start


def visits(browser: Browser, host: FileServer) -> Iterator[Result]:
    with serving() as (_, port):
        for case, (link, awaited) in VISITS.items():
            ours, served = (
                min(visit(browser, f"{top}/{link}", awaited) for _ in range(3))
                for top in (host.address, f"http://127.0.0.1:{port}")
            )
            yield faster(f"{case}, wall time on loopback", ours, "`cardodds serve`", served, None)
    host.sent.clear()
    visit(browser, f"{host.address}/{NEW_QUESTION}", FIGURE)
    size, target = host.megabytes_sent(), f"at most {MOST_MEGABYTES} MB"
    yield Result(
        "Fetched before the first new answer", f"{size:.2f} MB", "", "", target, size <= MOST_MEGABYTES
    )
    with browser.new_page() as page:
        page.goto(f"{host.address}/{NEW_QUESTION}")
        page.wait_for_selector(KEPT, timeout=120_000)
    yield Result("Fetched in all, to work offline", f"{host.megabytes_sent():.1f} MB", "", "", "", None)


def run() -> Iterator[Result]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        output_of("build.js", folder)
        host = FileServer(Path(folder))
        yield from visits(playwright.chromium.launch(executable_path=find_chromium(playwright)), host)
        host.stop()
    native = json.loads(process([sys.executable, "-m", "bench.site_work"]).output)
    for case, ours in json.loads(output_of("python.js", "bench.site_work")).items():
        peer = native[case]
        yield Result(case, duration(ours), f"native {duration(peer)}", f"{ours / peer:.1f}x slower", "", None)
