"""A real server on a free loopback port, and real Chromium to look at it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode

import httpx
import psutil
import pytest

from hosting.trying import find_chromium

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 740}
NO_BROWSER = "No browser found. Install Chromium or Chrome, or run: .venv/bin/playwright install chromium"
# Whatever a test presses, no card service is reached.
_LOOPBACK_ONLY = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
PATIENCE_MS = 45_000


@pytest.fixture(scope="session")
def server():
    """The address of `cardodds serve`, with no slash at its end."""
    command = [sys.executable, "-m", "cardodds", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            workers = psutil.Process(process.pid).children() if process.poll() is None else []
            process.terminate()
            psutil.wait_procs(workers, timeout=10)


@pytest.fixture(scope="session")
def api(server):
    with httpx.Client(base_url=f"{server}/api/v1", timeout=60, trust_env=False) as client:
        yield client


# Not for the whole session: while Playwright runs, its event loop is this thread's, and no other can start.
@pytest.fixture(scope="module")
def launch(needs):
    """Starts a browser. Unless the `whole` one is needed, its headless shell serves, at half the cost."""
    from playwright.sync_api import expect, sync_playwright

    def start(*, whole=False):
        shell = None if whole else shutil.which("chromium-headless-shell")
        path = shell or needs(find_chromium(playwright), NO_BROWSER)
        return playwright.chromium.launch(executable_path=path, args=_LOOPBACK_ONLY)

    expect.set_options(timeout=PATIENCE_MS / 3)
    with sync_playwright() as playwright:
        yield start


@pytest.fixture(scope="module")
def browser(launch):
    return launch()


@pytest.fixture
def page(browser, server):
    """A fresh page. The test fails if it logs an error, breaks the security policy or calls another site."""
    context = browser.new_context(viewport=DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE_MS)
    page, faults = context.new_page(), []

    def logged(message):
        is_refusal = "Failed to load resource" in message.text and "/api/" in message.location["url"]
        if message.type == "error" and not is_refusal:
            faults.append(f"{message.text} ({message.location['url']})")

    page.on("console", logged)
    page.on("pageerror", lambda error: faults.append(error.stack))
    page.on("request", lambda request: server in request.url or faults.append(request.url))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def settled(page):
    """Waits until the answer, or the error, for the present values is on the screen."""
    return lambda: page.wait_for_selector("#answer:not([data-state=working]), main > .notice")


@pytest.fixture
def visit(page, server, settled):
    """`visit("draw", draws=7)` opens a view from its link. With no values it opens as the menu would."""

    def open_view(view, /, *, phone=False, dark=False, **values):
        page.set_viewport_size(PHONE if phone else DESKTOP)
        page.emulate_media(color_scheme="dark" if dark else "light")
        page.goto("about:blank")
        page.goto(f"{server}/#/v1/{view}" + (f"?{urlencode(values, doseq=True)}" if values else ""))
        settled()
        return page

    return open_view


@pytest.fixture
def accessible(page):
    """Runs axe-core's checks on the page as it is, and sees that it does not scroll sideways."""
    from axe_playwright_python.sync_playwright import Axe

    def check():
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    return check


@pytest.fixture
def screenshot(page):
    """Saves a picture of the whole page in the folder that CARDODDS_SHOTS names, if it names one."""

    def save(name):
        if folder := os.environ.get("CARDODDS_SHOTS"):
            page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)

    return save
