"""The records of the games that a person has finished."""

import datetime
import hashlib
from pathlib import Path

from clue_client.storage.folder import Folder
from clue_protocol.fairness.record import LARGEST_RECORD
from clue_protocol.wire.messages import Audit

_SUFFIX = ".jsonl"
_FAILED = "failed-"


class Records:
    """A profile's saved games, one file each, named for the day and the game's code."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def save(self, record: bytes, verdict: Audit) -> Path | None:
        """Saves a record, and returns its path, or None in a profile that is kept in memory.

        Saving the same game again uses the same file.
        """
        code = verdict.code if verdict.ok else _FAILED + hashlib.sha256(record).hexdigest()[:16]
        # Going back to a finished table audits its game again, which must keep its day.
        ending = f"-{code}{_SUFFIX}"
        name = min(self._folder.names(ending), default=f"{datetime.date.today()}{ending}")
        if not self._folder.exists(name) or self.read(name) != record:
            self._folder.write(name, record)
        return self._folder.path(name)

    def names(self) -> list[str]:
        """Lists the records' files, the latest saved first."""
        return self._folder.names(_SUFFIX)

    def passed(self) -> list[str]:
        """Lists the records that were not saved as the evidence of a failed audit."""
        return [name for name in self.names() if f"-{_FAILED}" not in name]

    def path(self, name: str) -> Path | None:
        return self._folder.path(name)

    def saved_at(self, name: str) -> float:
        return self._folder.modified(name)

    def read(self, name: str) -> bytes:
        """Reads a record or, if it is too long, just enough for the audit to say so."""
        return self._folder.read(name, LARGEST_RECORD + 1)
