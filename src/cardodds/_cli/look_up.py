"""`--look-up`: the one place where cardodds goes online, and the cache that spares it a second trip."""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cardodds._calculators.calculator import Calculator
from cardodds._core.errors import CardOddsError
from cardodds._core.kinds import Choice
from cardodds._core.progress import checkpoint
from cardodds._core.version import __version__
from cardodds._decks.card_data import UNREADABLE, check_record
from cardodds._decks.look_up import (
    PATIENCE_SECONDS,
    TIMED_OUT,
    UNREACHED,
    Heard,
    LookUp,
    service_for,
    swapped_into,
)
from cardodds._decks.services import Record, Request, Service
from cardodds._games.rules import lists_of

_MOST_KEPT = 10_000
_LISTS = ("text", "deck", "compare")
_HEADERS = {"User-Agent": f"cardodds/{__version__}", "Accept": "application/json"}


def looked_up(calculator: Calculator, values: Mapping[str, Any]) -> tuple[str | None, list[str]]:
    """The `card_data` for a command's lists, and warnings of what it lacks."""
    if values.get("card_data"):
        raise CardOddsError("conflict", "Give --look-up or `card_data`, but not both.", "card_data")
    records: list[Record] = []
    warnings = []
    for look_up, cache in _look_ups(calculator, values):
        try:
            _fetch(look_up)
        finally:
            # Ctrl-C keeps the batches that have come.
            warnings += _keep(cache, look_up.fetched)
        records += look_up.records
        # Where it has some data, the library itself names the cards that are not in it.
        if look_up.shortfall and (look_up.fault or not look_up.records):
            warnings.append(look_up.shortfall)
        if look_up.fault:
            break
    return json.dumps(records) if records else None, warnings


def _look_ups(calculator: Calculator, values: Mapping[str, Any]) -> Iterator[tuple[LookUp, Path]]:
    from cardodds._core.decoding import decode
    from cardodds._decks.building import build_deck

    # Only what came from a file or a paste is a list: `deck` may also be a size or a name.
    fields = [name for name in _LISTS if isinstance(values.get(name), bytes) or "\n" in str(values.get(name))]
    fields += [name for name in _LISTS if isinstance(values.get(name), str) and "ydke://" in values[name]]
    if not fields:
        raise CardOddsError("missing", "--look-up needs a deck list, whose cards it looks up.")
    games = calculator.parameters["game"].kind
    assert isinstance(games, Choice)
    given = str(games.read(values["game"], "game")) if values.get("game") else None
    # A calculator that is for one service's games alone needs no sign of the game.
    usual = games.options[0] if len({lists_of(game).service for game in games.options}) == 1 else None
    for field in dict.fromkeys(fields):
        deck = build_deck(decode(values[field], field), game=given, field=field)
        game = deck.game or usual
        cache = cache_folder() / f"{service_for(game)}.jsonl"
        yield LookUp(deck, game, _kept(cache), more=swapped_into(deck, values.get("swap") or ())), cache


def _fetch(look_up: LookUp) -> None:
    pause = 0.0
    while requests := look_up.requests:
        heard: list[Heard] = []
        for request in requests:
            checkpoint(f"Asking {look_up.service.title}", None)
            time.sleep(pause)
            heard.append(_send(look_up.service, request))
            pause = look_up.service.pause
            if not heard[-1].is_answer:
                break
        look_up.take(heard)


def _send(service: Service, request: Request) -> Heard:
    import httpx

    method, kind = ("POST", {"Content-Type": "application/json"}) if request.body else ("GET", {})
    try:
        reply = httpx.request(
            method,
            service.origin + request.path,
            content=request.body,
            headers=_HEADERS | kind,
            timeout=PATIENCE_SECONDS,
        )
    except httpx.TimeoutException:
        return Heard(TIMED_OUT)
    except (httpx.DecodingError, httpx.RemoteProtocolError):
        return Heard(200)
    except httpx.HTTPError:
        return Heard(UNREACHED)
    return Heard(reply.status_code, reply.text)


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("cardodds", appauthor=False)


def _kept(cache: Path) -> list[Record]:
    """A record that cannot be read is left out, and so is fetched again."""
    records = []
    with suppress(OSError):
        for line in cache.read_bytes().splitlines():
            with suppress(*UNREADABLE):
                check_record(record := json.loads(line))
                records.append(record)
    return records


def _keep(cache: Path, new: list[Record]) -> list[str]:
    """Add to the cache, whole or not at all. The oldest records make room."""
    if not new:
        return []
    lines = [json.dumps(record) + "\n" for record in [*_kept(cache), *new][-_MOST_KEPT:]]
    try:
        cache.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache.parent) as folder:
            draft = Path(folder, cache.name)
            draft.write_text("".join(lines), encoding="ascii")
            draft.replace(cache)
    except OSError as error:
        return [
            f"The cards could not be kept in {cache.parent} ({error.strerror}), so each run fetches them."
        ]
    return []
