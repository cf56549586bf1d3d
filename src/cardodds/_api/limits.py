"""What one request may ask of the server. docs/api.md states these."""

import os
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Limits:
    """The server's own limits, on top of each parameter's."""

    body_bytes: int = 2_000_000
    body_seconds: float = 20
    # How long a connection may stay open without finishing the head of a request.
    silence_seconds: float = 5
    connections: int = 500
    query_bytes: int = 8_000
    reply_bytes: int = 16_000_000
    deals: int = 1_000
    time_limit: float = 30
    # Longer than `time_limit`, since an estimate or a bound still has to be finished and written.
    work_seconds: float = 45
    # How long a worker that was told to stop may take to reach a checkpoint before it is killed.
    grace_seconds: float = 3
    memory_megabytes: int = 1_500
    workers: int = field(default_factory=lambda: max(2, min(4, os.cpu_count() or 1)))
    queue: int = 16
    queue_seconds: float = 20

    def ceiling(self, parameter: str) -> float | None:
        """The most that the server allows, for a parameter where the library allows more."""
        return {"time_limit": self.time_limit, "n": self.deals, "produce": self.deals}.get(parameter)
