"""A connection that cannot keep its place by saying nothing."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from cardodds._api.limits import Limits

_LAST_REPLY_SECONDS = 1


class Connection(H11Protocol):
    """uvicorn times a silence only after a reply, and any one byte stops its clock."""

    _silence: asyncio.TimerHandle

    def __init__(self, limits: Limits, **uvicorns: Any) -> None:
        super().__init__(**uvicorns)
        self._limits = limits

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._time_the_silence()

    def data_received(self, data: bytes) -> None:
        self._make_room()
        super().data_received(data)

    def on_response_complete(self) -> None:
        self._silence.cancel()
        self._time_the_silence()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._silence.cancel()
        super().connection_lost(exc)

    def shutdown(self) -> None:
        super().shutdown()
        # The server waits for its connections, and a client may never read its reply.
        self.loop.call_later(_LAST_REPLY_SECONDS, self.transport.abort)

    def _time_the_silence(self) -> None:
        self._silence = self.loop.call_later(self._limits.silence_seconds, self._close_if_idle)

    def _is_idle(self) -> bool:
        return self.cycle is None or self.cycle.response_complete

    def _close_if_idle(self) -> None:
        if self._is_idle():
            # It closes on a later turn of the loop, and its place is wanted now.
            self.connections.discard(self)
            self.transport.close()

    def _make_room(self) -> None:
        """At the limit, those that have been silent longest give way to one that speaks."""
        excess = len(self.connections) + 1 - self._limits.connections
        if excess > 0:
            others = (each for each in self.connections if isinstance(each, Connection) and each is not self)
            idle = sorted(filter(Connection._is_idle, others), key=lambda each: each._silence.when())
            for each in idle[:excess]:
                each._close_if_idle()
