"""Remembers a person's seat in each game and the help that they had, which records do not hold."""

import hashlib
from contextlib import suppress
from typing import get_args

import msgspec
from msgspec import Struct

from clue_client.storage.folder import Folder
from clue_client.storage.settings import HelpLevel, refuse_if_newer
from clue_protocol.errors import ClueError
from clue_protocol.wire.fields import Seat

_VERSION = 1


class PlayedWith(Struct, frozen=True):
    """A person's seat in one game, and the most help that they had in it."""

    seat: Seat
    level: HelpLevel
    version: int = _VERSION


def deal_id(table: str, attempt: int) -> str:
    """Returns an id for a game that is known from its start, unlike the game's code."""
    return hashlib.sha256(f"{table}-{attempt}".encode()).hexdigest()[:32]


class HelpUsed:
    """One small file for each game that a person has played, named by its `deal_id`."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def of(self, deal: str) -> PlayedWith | None:
        """Returns what is known of a game, or None if its file is missing or damaged.

        Raises `ClueError` if a newer release wrote the file.
        """
        name = f"{deal}.json"
        with suppress(OSError, ValueError):
            data = self._folder.read(name)
            refuse_if_newer(data, _VERSION, name)  # no path, since a browser may be shown this
            return msgspec.json.decode(data, type=PlayedWith)
        return None

    def add(self, deal: str, seat: int, level: HelpLevel) -> None:
        """Saves the level, unless the person has already had more help in that game."""
        with suppress(OSError, ClueError):  # no reason to stop a game
            before = self.of(deal)
            most = max(level, before.level if before else level, key=get_args(HelpLevel).index)
            if (now := PlayedWith(seat, most)) != before:
                self._folder.write(f"{deal}.json", msgspec.json.encode(now) + b"\n")
