"""Starts the server and opens the page."""

import asyncio
import errno
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from cardodds._api.limits import Limits
from cardodds._core.errors import CardOddsError
from cardodds._core.text import quoted
from cardodds._web.app import create_app

DEFAULT_PORTS = range(8052, 8072)
_MOST_CONNECTIONS = 500


def serve(host: str, port: int | None, open_browser: bool) -> None:
    """Serve until Ctrl-C. With no port, take the first free one of `DEFAULT_PORTS`."""
    with listen(host, port) as listener:
        app = create_app(Limits())
        address = address_of(listener)
        print(f"cardodds is running at {address}\nPress Ctrl-C to stop it.", flush=True)
        if open_browser:
            threading.Thread(target=_open, args=(address,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            # uvicorn's own `run` could choose an event loop that is absent or unfit on some systems.
            asyncio.run(server_for(app).serve([listener]))


def server_for(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        lifespan="on",
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_graceful_shutdown=1,
    )
    return uvicorn.Server(config)


def listen(host: str, port: int | None) -> socket.socket:
    """A socket that already takes connections, so that a browser cannot arrive too early."""
    if port is not None and not 0 <= port <= 65_535:
        raise CardOddsError("invalid", f"`port` must be from 0 to 65535, not {port}.", "port")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in DEFAULT_PORTS if port is None else [port]:
        try:
            listener = socket.create_server((host.strip("[]"), candidate), family=family)
        except PermissionError:
            message = f"This user may not open port {candidate}. Choose a `port` above 1023."
            raise CardOddsError("invalid", message, "port") from None
        except (OSError, TypeError, ValueError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                message = f"{quoted(host)} is not an address of this computer. Try 127.0.0.1 as `host`."
                raise CardOddsError("invalid", message, "host") from None
        else:
            # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    message = f"Port {candidate} is in use, perhaps by another cardodds. Stop that, or choose another `port`."
    raise CardOddsError("conflict", message, "port")


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _open(address: str) -> None:
    # With no desktop, `webbrowser` would start a text browser in this terminal.
    desktop = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(
        os.environ
    )
    if not (desktop and webbrowser.open(address)):
        print("No browser could be opened from here: open that address in yours.", flush=True)
