"""What a person has chosen, kept from one game to the next."""

from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import Literal

import msgspec
from msgspec import Struct

from clue_client.storage.folder import Folder, MemoryFolder
from clue_protocol.cards import Suspect
from clue_protocol.decoding import decode_text
from clue_protocol.errors import ClueError, Unreadable
from clue_protocol.phrases import msg
from clue_protocol.text import Name

# A table's `max_help` has all of these but `facts`, which is allowed wherever `notes` is.
HelpLevel = Literal["manual", "facts", "notes", "full"]

_VERSION = 2  # adds the level "facts", the language and the puzzles' days
_FILE = "settings.json"


class _Versioned(Struct):
    version: int


def refuse_if_newer(json: str | bytes, newest: int, file: str) -> None:
    """Raises `ClueError` if a file's version is above `newest`, and `ValueError` if it has none."""
    if msgspec.json.decode(json, type=_Versioned).version > newest:
        raise ClueError(msg("{file} was written by a newer clue. Upgrade clue.", file=file))


class Settings(Struct, dict=True):
    """A person's preferences. They are saved where they were loaded from, or else in memory."""

    version: int = _VERSION
    name: Name | None = None
    help_level: HelpLevel = "facts"
    tips_seen: set[str] = set()
    character: Suspect | Literal["any"] | None = None  # against bots; None until they are asked
    effects: bool = True
    brief: bool = False  # line mode tells each turn in one line
    language: str | None = None  # None until they choose one
    knows_the_game: bool = False  # they have finished the lesson, or a game
    puzzle_days: set[date] = set()  # on which they solved that day's puzzle

    @cached_property
    def default_language(self) -> str:  # not a field, so that it stays out of the file
        """Returns the language of the person's system or browser. `Profile` sets it."""
        return "en"

    @property
    def current_language(self) -> str:
        return self.language or self.default_language

    @cached_property
    def _folder(self) -> Folder:  # not a field, so that it stays out of the file
        return MemoryFolder()

    @classmethod
    def load(cls, folder: Folder) -> "Settings":
        settings = cls._read(folder) if folder.exists(_FILE) else cls()
        settings._folder = folder
        return settings

    @classmethod
    def _read(cls, folder: Folder) -> "Settings":
        file = folder.describe(_FILE)
        try:
            text = decode_text(folder.read(_FILE))
            refuse_if_newer(text, _VERSION, file)
            return msgspec.json.decode(text, type=cls)
        except (ValueError, Unreadable) as error:
            cause = str(error).removesuffix(".")
            raise ClueError(
                msg("Cannot read {file}: {cause}. Mend it, or delete it.", file=file, cause=cause)
            ) from None

    def remember(self, **choices: object) -> None:
        """Sets these fields and saves them, keeping whatever another window has saved.

        A set is added to the saved one, since tips and solved puzzles only ever accumulate.
        """
        for choice, value in choices.items():
            setattr(self, choice, value)
        # A forgotten preference is no reason to stop a game.
        with suppress(OSError, ClueError, msgspec.ValidationError):
            saved = Settings.load(self._folder)
            for choice, value in choices.items():
                merged = getattr(saved, choice) | value if isinstance(value, set) else value
                setattr(saved, choice, merged)
            saved.version = _VERSION  # or an older release would drop what it does not know
            json = msgspec.json.encode(saved)
            msgspec.json.decode(json, type=Settings)  # one bad value would make all unreadable
            self._folder.write(_FILE, msgspec.json.format(json) + b"\n")
