"""The real server with small limits, and jobs that misbehave: `python trying_server.py SECONDS LIMITS_JSON`.

A job's `script` says what it does, and may name a file that holds its process's id while it runs.
"""

import asyncio
import json
import os
import sys
import time
from dataclasses import replace
from pathlib import Path

import cardodds
from cardodds._api.limits import Limits
from cardodds._api.replies import json_reply, reply_to
from cardodds._calculators.early import early_listener
from cardodds._core.progress import checkpoint
from cardodds._web.app import App
from cardodds._web.serve import Server, address_of, listen


def respond(job, limits):
    act, _, trace = str(job.values.get("script", "")).partition(" ")
    if act not in ("work", "hang", "crash", "raise", "hoard", "pid", "first"):
        return reply_to(job, limits)
    if trace:
        Path(trace).write_text(str(os.getpid()))
    if act == "first" and (listener := early_listener()):
        listener(cardodds.draw(successes=4, draws=5))
    if act == "crash":
        os._exit(1)
    if act == "raise":
        raise RuntimeError("A bug, on purpose")
    hoard = b"x" * (limits.memory_megabytes * 2**20 if act == "hoard" else 0)
    try:
        while act != "pid":
            time.sleep(0.01)
            if act in ("work", "first"):
                checkpoint("working")
    finally:
        if trace:
            Path(trace).unlink()
    return json_reply({"pid": os.getpid(), "hoard": len(hoard)})


if __name__ == "__main__":
    limits = Limits(workers=2, queue=1, work_seconds=float(sys.argv[1]), memory_megabytes=300, body_seconds=1)
    limits = replace(limits, **json.loads(sys.argv[2]))
    listener = listen("127.0.0.1", 0)
    print(address_of(listener), flush=True)
    asyncio.run(Server(App(limits, respond)).serve([listener]))
