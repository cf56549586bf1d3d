"""The API as the site's worker runs it, under Pyodide."""

import sys
import traceback
from collections.abc import Callable, Collection
from functools import cache

from cardodds._api.door import Api
from cardodds._api.limits import Limits
from cardodds._api.replies import FAILED, Reply, refusal

_LEFT = refusal(499, "left", "The page no longer wants this answer.")
_TOO_BIG = refusal(
    507, "limit", "This needs more memory than this browser can give. Ask less, or use the cardodds command."
)


class _Stopped(BaseException):
    """No `except Exception` in the work may catch it."""


@cache
def _api() -> Api:
    return Api(Limits())


def respond(
    route: str,
    body: str,
    tell: Callable[[str], object],
    is_wanted: Callable[[], bool],
    to_come: Collection[str],
) -> tuple[int, str]:
    """A status and the reply. Status 0 names a package of `to_come`: fetch it, and ask again.

    >>> respond("health", "", print, lambda: True, ())
    (200, '{}')
    """

    def check() -> None:
        if not is_wanted():
            raise _Stopped

    try:
        reply = _api().call(route, body, lambda line: tell(line.decode()), check)
    except _Stopped:
        reply = _LEFT
    except MemoryError:
        reply = _TOO_BIG
    except ModuleNotFoundError as error:
        package = str(error.name).partition(".")[0]
        archive = "stdlib" if package in sys.stdlib_module_names else package
        if archive in to_come:
            return 0, archive
        reply = _absent(package)
    except Exception:
        traceback.print_exc()
        reply = FAILED
    return reply.status, reply.body.decode()


def _absent(package: str) -> Reply:
    message = (
        f"This needs {package}, which cannot run in a browser. "
        "Install cardodds on a computer, and start this page with: cardodds serve"
    )
    return refusal(422, "limit", message)
