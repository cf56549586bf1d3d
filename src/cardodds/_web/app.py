"""The routes: the API, generated from the calculators, and the page's files."""

import mimetypes
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardodds._api.limits import Limits
from cardodds._api.replies import Form, Job, Reply, bad_input, json_reply, refusal, reply_to
from cardodds._api.schema import API, ROUTES, catalog, openapi
from cardodds._calculators import registry
from cardodds._calculators.calculator import Calculator
from cardodds._core.errors import CardOddsError
from cardodds._web.dispatch import Dispatcher
from cardodds._web.reading import Unreadable, read_values
from cardodds._web.worker import FAILED, LEFT, Responder

Endpoint = Callable[[Request], Awaitable[Response]]

STATIC = Path(__file__).parent / "static"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    # After an upgrade, a browser must not mix old modules with new.
    (b"cache-control", b"no-cache"),
]


def create_app(limits: Limits, respond: Responder = reply_to) -> ASGIApp:
    """The whole server. `respond` answers a job; workers import it by its name."""
    dispatcher = Dispatcher(respond, limits)

    @asynccontextmanager
    async def with_workers(app: FastAPI) -> AsyncIterator[None]:
        dispatcher.warm_up()
        try:
            yield
        finally:
            dispatcher.close()

    # FastAPI's own docs pages load their scripts from another site.
    app = FastAPI(lifespan=with_workers, openapi_url=None)
    app.add_exception_handler(HTTPException, _no_such_route)
    app.add_exception_handler(Exception, lambda request, error: _response(FAILED))
    _add_api(app, dispatcher, limits)
    _add_page(app)
    return _with_headers(app)


def _add_api(app: FastAPI, dispatcher: Dispatcher, limits: Limits) -> None:
    calculators = [registry.load(name) for name in registry.NAMES]
    views = sorted(view.parent.name for view in STATIC.glob("views/*/view.js"))
    fixed = {
        "health": {},
        "calculators": catalog(calculators, limits) | {"views": views},
        "openapi.json": openapi(calculators, limits),
    }
    for path, content in fixed.items():
        app.add_route(f"{API}/{path}", _always(json_reply(content)))
    for calculator in calculators:
        for form, (suffix, _, _) in ROUTES.items():
            endpoint = _answering(calculator, form, dispatcher, limits)
            app.add_route(f"{API}/{calculator.name}{suffix}", endpoint, methods=["GET", "POST"])


def _add_page(app: FastAPI) -> None:
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse them.
    for suffix, media_type in {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}.items():
        mimetypes.add_type(media_type, suffix)
    app.add_route("/", lambda request: FileResponse(STATIC / "index.html"))
    app.add_route("/docs", lambda request: FileResponse(STATIC / "docs.html"))
    app.mount("/static", StaticFiles(directory=STATIC))


def _always(reply: Reply) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        return _response(reply)

    return endpoint


def _answering(calculator: Calculator, form: Form, dispatcher: Dispatcher, limits: Limits) -> Endpoint:
    async def endpoint(request: Request) -> Response:
        try:
            job = Job(calculator.name, form, await read_values(request, calculator, limits))
            return _response(await dispatcher.run(job, calculator, partial(_leaving, request)))
        except CardOddsError as error:
            return _response(bad_input(error))
        except Unreadable as error:
            return _response(error.reply)
        except ClientDisconnect:
            return _response(LEFT)

    return endpoint


async def _leaving(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def _response(reply: Reply) -> Response:
    response = Response(reply.body, reply.status, media_type=reply.media_type)
    if reply.filename:
        response.headers["content-disposition"] = f'attachment; filename="{reply.filename}"'
    if reply.status == 503:
        response.headers["retry-after"] = "3"
    return response


def _no_such_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = f"{error.detail}. The page is at /, and /docs lists the API's routes."
    response = _response(refusal(error.status_code, "unknown_name", message))
    response.headers.update(error.headers or {})
    return response


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def secured(scope: Scope, receive: Receive, send: Send) -> None:
        def send_secured(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            return send(message)

        await app(scope, receive, send_secured)

    return secured
