"""`python -m bench [AREA...]` prints a Markdown table for each area."""

import compileall
import importlib
import os
import platform
import sys
from pathlib import Path

import cardodds

AREAS = (
    "draw",
    "web",
    "questions",
    "poker",
    "equity",
    "bridge",
    "tricks",
    "suits",
    "decks",
    "choices",
    "mana",
    "scripts",
    "site",
)


HEADER = "| Case | cardodds | Peer | Ratio | Target | |\n|---|---|---|---|---|---|"


def main() -> None:
    # Installing compiles a package, as it did the peers; a checkout may not be compiled yet.
    compileall.compile_dir(Path(cardodds.__file__).parent, quiet=1)
    python = platform.python_version()
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {python}")
    for area in sys.argv[1:] or AREAS:
        print(f"\n### {area.title()}\n\n{HEADER}")
        for result in importlib.import_module(f"bench.{area}").run():
            verdict = {True: "met", False: "**missed**", None: ""}[result.met]
            cells = (result.case, result.ours, result.peer, result.ratio, result.target, verdict)
            print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
