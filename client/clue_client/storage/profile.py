"""All that is kept for one person: seats, settings, records and notes."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self

from clue_client.storage.causes import cause_of
from clue_client.storage.folder import DiskFolder, Folder, MemoryFolder
from clue_client.storage.help_used import HelpUsed
from clue_client.storage.records import Records
from clue_client.storage.seat_file import Seats
from clue_client.storage.settings import Settings
from clue_protocol.errors import ClueError
from clue_protocol.phrases import msg


class Profile:
    """One person's files, in a folder or in memory.

    It is passed to whatever needs it, and never looked up, so that one process can run many
    people's clients. Nothing is read or made until it is first used.
    """

    def __init__(self, path: Path | None, default_language: str = "en") -> None:
        """Takes the folder, and the language of the person's system or browser."""
        self.path = path.absolute() if path else None
        self._default_language = default_language

    @classmethod
    def in_memory(cls) -> Self:
        """Makes a profile that leaves nothing on disk."""
        return cls(None)

    @cached_property
    def seats(self) -> Seats:
        return Seats(self._folder("seats"))

    @cached_property
    def settings(self) -> Settings:
        settings = Settings.load(self._folder("settings"))
        settings.default_language = self._default_language
        return settings

    @property
    def language(self) -> str:
        """Returns the language that the person reads. It makes no folder, and never fails."""
        with suppress(ClueError, OSError):  # the error that says so must itself be translated
            if "settings" in vars(self) or (self.path and (self.path / "settings").exists()):
                return self.settings.current_language
        return self._default_language

    @cached_property
    def records(self) -> Records:
        return Records(self._folder("records"))

    @cached_property
    def help_used(self) -> HelpUsed:
        return HelpUsed(self._folder("help"))

    @cached_property
    def notes(self) -> Folder:
        """Returns the folder of the logbooks of `clue notes`."""
        return self._folder("notes")

    def disk_folder(self, name: str) -> Path:
        """Returns a folder that only its owner can enter, and makes it if need be."""
        if self.path is None:
            raise ClueError("This profile is kept in memory, so it has no folder for a server.")
        path = self.path / name
        try:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            cause = msg(
                "{cause}. Set CLUE_HOME to a folder that you can write to", cause=cause_of(error)
            )
            raise OSError(error.errno, cause, str(path)) from None
        return path

    def _folder(self, name: str) -> Folder:
        return DiskFolder(self.disk_folder(name)) if self.path else MemoryFolder()
