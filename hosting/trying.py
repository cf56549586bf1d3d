"""What the site's tests and its benchmark share: a build, and a plain file server on loopback."""

import gzip
import os
import shutil
import subprocess
import sys
import sysconfig
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Playwright

ROOT = Path(__file__).parent.parent
# What the page's footer says once the whole site is on the device.
KEPT = "text=it works offline"


def find_chromium(playwright: "Playwright") -> str | None:
    """The system's own, or else the one that Playwright installed."""
    names = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def node(script: str, *arguments: object) -> subprocess.CompletedProcess[str]:
    """Run one of this folder's scripts."""
    command = ["node", ROOT / "hosting" / script, *map(str, arguments)]
    env = os.environ | {"PYTHON": sys.executable, "EXTRA_PACKAGES": sysconfig.get_path("purelib")}
    return subprocess.run(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


class FileServer(ThreadingHTTPServer):
    """Serves a folder as `python -m http.server` does. `sent` lists the files asked for, in order."""

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.sent: list[Path] = []
        # The endings of the paths that get a 404, as if they were not uploaded yet.
        self.withheld: tuple[str, ...] = ()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def megabytes_sent(self) -> float:
        """As a host that compresses would have sent them. A `.packed` file is compressed already."""
        contents = {path: path.read_bytes() for path in self.sent if path.is_file()}
        sizes = (
            len(data if path.suffix == ".packed" else gzip.compress(data)) for path, data in contents.items()
        )
        return sum(sizes) / 1e6

    def stop(self) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, *_: object) -> None:
        """A browser often leaves in the middle of a file."""


class _Handler(SimpleHTTPRequestHandler):
    server: FileServer

    def do_GET(self) -> None:
        if self.path.endswith(self.server.withheld):
            self.send_error(404)
            return
        path = Path(self.translate_path(self.path))
        self.server.sent.append(path / "index.html" if path.is_dir() else path)
        super().do_GET()

    def log_message(self, *_: object) -> None:
        pass
