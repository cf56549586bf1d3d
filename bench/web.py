"""The server on loopback: what a `draw` costs it, and whether a heavy question slows one down."""

import itertools
import json
import re
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from bench.harness import COMMAND, Result, duration

ROUNDS = 5
REQUESTS = 2_000
# Too tangled to count and too rare to estimate soon, so it keeps a core busy until its client leaves.
HEAVY = {
    "script": "condition hcp(north) * hcp(south) + loser(east) * loser(west) + rnd(9) == 500",
    "odds": True,
    "time_limit": 30,
}


class Client:
    """One kept-alive connection. A real HTTP client would cost more than the server that it measures."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.replies = self.socket.makefile("rb")

    def send(self, path: str, body: str = "") -> None:
        method = "POST" if body else "GET"
        head = f"{method} /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n\r\n"
        self.socket.sendall((head + body).encode())

    def get(self, path: str) -> None:
        self.send(path)
        head = b"".join(iter(self.replies.readline, b"\r\n"))
        body = self.replies.read(int(re.search(rb"content-length: (\d+)", head)[1]))
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"{path}: {body.decode()}")

    def close(self) -> None:
        self.replies.close()
        self.socket.close()


@contextmanager
def serving() -> Iterator[tuple[psutil.Process, int]]:
    with subprocess.Popen(
        [*COMMAND, "serve", "--port", "0", "--no-browser"], stdout=subprocess.PIPE
    ) as server:
        try:
            yield psutil.Process(server.pid), int(re.search(rb":(\d+)/", server.stdout.readline())[1])
        finally:
            server.terminate()


def draws() -> Iterator[str]:
    """Everyday questions."""
    sizes = itertools.product(range(40, 100), range(1, 4), (3, 4, 8, 13), (5, 7))
    return itertools.cycle([f"draw?deck={d}&want={w}&successes={s}&draws={n}" for d, w, s, n in sizes])


def cpu_seconds(*processes: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def rate(server: psutil.Process, client: Client, paths: Iterator[str]) -> float:
    """Requests for each second of the server's CPU time, which is its rate when it is kept busy."""
    before = cpu_seconds(server)
    for path in itertools.islice(paths, REQUESTS):
        client.get(path)
    return REQUESTS / (cpu_seconds(server) - before)


def p95(client: Client) -> float:
    times = []
    for path in itertools.islice(draws(), REQUESTS):
        start = time.perf_counter()
        client.get(path)
        times.append(time.perf_counter() - start)
    return statistics.quantiles(times, n=20)[-1]


def p95_under_load(port: int, client: Client) -> float:
    heavy = Client(port)
    heavy.send("dealer", json.dumps(HEAVY))
    time.sleep(1)
    latency = p95(client)
    heavy.socket.setblocking(False)
    try:
        early = heavy.socket.recv(1000)
    except BlockingIOError:
        return latency
    finally:
        heavy.close()
    raise RuntimeError(f"The heavy question ended before the measurement did: {early.decode()}")


def run() -> Iterator[Result]:
    with serving() as (server, port):
        client = Client(port)
        routes = (itertools.repeat("health"), draws())
        rounds = [[rate(server, client, paths) for paths in routes] for _ in range(ROUNDS)]
        empty, ours = map(max, zip(*rounds, strict=True))
        yield Result(
            "`draw` route",
            f"{ours:,.0f} a second",
            f"empty route {empty:,.0f} a second",
            f"{ours / empty:.2f}x",
            "",
            None,
        )
        idle, loaded = p95(client), p95_under_load(port, client)
        yield Result(
            "`draw` route, p95 latency while a heavy question runs",
            duration(loaded),
            f"idle server {duration(idle)}",
            f"{loaded / idle:.2f}x",
            "at most 3x",
            loaded <= 3 * idle,
        )
        client.close()
