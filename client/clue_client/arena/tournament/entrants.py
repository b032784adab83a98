"""Finds a tournament's bots, names them, and keeps a log of what each one prints."""

import os
import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from clue_client.bots import bot_name
from clue_client.bots.levels import LEVELS
from clue_protocol.errors import Unreadable
from clue_protocol.text import harmless, name_key, quoted

MOST_ENTRANTS = 100
LOG_BYTES = 1_000_000
_CUT = b"\n[The log is cut here, at 1 MB.]\n"
_SECONDS_BETWEEN_CUTS = 0.1


class Entrant(NamedTuple):
    """One bot in a tournament. No two share a name or a log."""

    spec: str
    name: str
    log: Path


def find_entrants(given: Iterable[str], logs: Path) -> tuple[Entrant, ...]:
    """Lists the bots, with a folder standing for each Python file in it."""
    specs = [spec for bot in given for spec in _specs(bot)]
    if not 2 <= len(specs) <= MOST_ENTRANTS:
        raise Unreadable(f"A tournament takes 2 to {MOST_ENTRANTS} bots, not {len(specs)}.")
    names = _told_apart([bot_name(spec) for spec in specs])
    return tuple(
        Entrant(spec, name, logs / f"{_file_stem(name)}.log")
        for spec, name in zip(specs, names, strict=True)
    )


def _specs(bot: str) -> list[str]:
    if bot in LEVELS or not os.path.isdir(bot):
        return [bot]
    files = sorted(path for path in Path(bot).glob("*.py") if path.name[0] not in "._")
    if not files:
        raise Unreadable(f"The folder {quoted(bot, 200)} has no .py file in it.")
    return [str(path) for path in files]


def _told_apart(names: list[str]) -> list[str]:
    """Numbers the names that would be confused, in the results or as the names of files."""
    while True:
        keys = [name_key(_file_stem(name)) for name in names]
        if len(set(keys)) == len(keys):
            return names
        total, seen = Counter(keys), Counter[str]()
        for at, key in enumerate(keys):
            seen[key] += 1
            names[at] += f" {seen[key]}" if total[key] > 1 else ""


def _file_stem(name: str) -> str:
    return re.sub(r"[^\w-]", "_", name)


@contextmanager
def keeping_logs(entrants: Sequence[Entrant]) -> Iterator[None]:
    """Starts each bot's log afresh, keeps it within its size, and at the end takes out escapes."""
    logs, done = [entrant.log for entrant in entrants], threading.Event()
    for log in logs:
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_bytes(b"")

    def keep_cutting() -> None:
        while not done.wait(_SECONDS_BETWEEN_CUTS):
            for log in logs:
                with suppress(OSError):
                    if log.stat().st_size > LOG_BYTES:
                        os.truncate(log, LOG_BYTES)

    cutter = threading.Thread(target=keep_cutting, daemon=True)
    cutter.start()
    try:
        yield
    finally:
        done.set()
        cutter.join()
        for log in logs:
            with suppress(OSError):  # a log is not worth the results
                _tidy(log)


def _tidy(log: Path) -> None:
    with log.open("rb") as file:
        printed = file.read(LOG_BYTES)
    lines = printed.decode(errors="replace").expandtabs().splitlines()
    text = "".join(f"{harmless(line)}\n" for line in lines).encode()
    if max(len(printed), len(text)) >= LOG_BYTES:
        text = text[: LOG_BYTES - len(_CUT)].decode(errors="ignore").encode() + _CUT
    log.write_bytes(text)
