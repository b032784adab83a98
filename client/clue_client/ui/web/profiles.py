"""The browsers' profiles, which lie in a folder of the computer that serves the page."""

import asyncio
import hashlib
import hmac
import os
import shutil
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from clue_client.launch.saved_tables import EVERY_SEAT
from clue_client.storage.memos import Left
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import SeatFile
from clue_protocol.errors import ClueError
from clue_protocol.invite import Invite, read_invite

_KEPT_DAYS = 180
_ANY_NAME = "[0-9a-f]" * 32


class BrowserProfiles:
    """Finds a browser's profile by its secret. Only a hash of that is on disk."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.absolute()

    def of(self, secret: str, default_language: str = "en") -> Profile:
        """Returns the profile and marks it as used. Nothing is made on disk until it is written."""
        path = self._path(secret)
        with suppress(OSError):
            os.utime(path)
        return Profile(path, default_language)

    def exchange(self, old_secret: str, secret: str) -> None:
        """Moves a profile to a new secret, so that the old one leads to nothing.

        It does nothing if the old secret has no profile, or the new one has. Raises `OSError` if
        the folder cannot be renamed.
        """
        old, new = self._path(old_secret), self._path(secret)
        if old.exists() and not new.exists():
            old.rename(new)

    def proved_by(self, proof: str, origin: str) -> Path | None:
        """Finds the profile whose page made this proof for `origin`, which must be our own address.

        The proof is an HMAC of the origin, keyed by the profile's name. moving.js makes it.
        """
        for path in self._folder.glob(_ANY_NAME):
            expected = hmac.digest(path.name.encode(), origin.encode(), "sha256").hex()
            if hmac.compare_digest(expected, proof):
                return path
        return None

    def move(self, old: Path, secret: str) -> None:
        """Gives a profile to another secret, in place of that one's own. Raises `OSError`."""
        new = self._path(secret)
        if old != new and old.exists():  # another tab may have moved it already
            shutil.rmtree(new, ignore_errors=True)
            old.rename(new)

    def _path(self, secret: str) -> Path:
        return self._folder / hashlib.sha256(secret.encode()).hexdigest()[:32]

    async def expire(self, table_lasts: Callable[[str], Awaitable[bool]]) -> None:
        """Deletes each long unused profile, unless it has a seat at a table that still exists."""
        for path, codes in await asyncio.to_thread(self._long_unused):
            if not any([await table_lasts(code) for code in codes]):
                await asyncio.to_thread(shutil.rmtree, path, ignore_errors=True)

    def _long_unused(self) -> list[tuple[Path, set[str]]]:
        """Lists the folders of long unused profiles, each with the codes of its tables."""
        oldest, found = time.time() - _KEPT_DAYS * 86_400, []
        for path in self._folder.glob(_ANY_NAME):
            with suppress(OSError):
                if path.stat().st_mtime < oldest:
                    found.append((path, table_codes(Profile(path))))
        return found


def table_codes(profile: Profile) -> set[str]:
    """Returns the codes of the tables that, as far as this profile knows, would have it back."""
    seats = (seat for seat in profile.seats.recent(EVERY_SEAT) if seat.can_rejoin)
    return {read_invite(seat.joined.invite).code for seat in seats if seat.joined}


def is_stored(profile: Profile) -> bool:
    return bool(profile.path and profile.path.exists())


def notes_of(profile: Profile) -> list[str]:
    """Lists the logs of a browser's games on a real board, the latest first. Raises `OSError`."""
    return profile.notes.names(".txt") if is_stored(profile) else []


def has_been_at(profile: Profile, invite: Invite) -> bool:
    with suppress(ClueError, OSError):  # joining will say what is wrong with the profile
        return is_stored(profile) and bool(profile.seats.at_table(invite))
    return False


def seat_to_return_to(profile: Profile, invite: Invite) -> SeatFile | None:
    """Returns this browser's latest seat at the table, or one that it asks for, unless it left."""
    for seat in profile.seats.at_table(invite) if is_stored(profile) else ():
        if seat.is_asking_for_a_seat or (seat.joined and not isinstance(seat.memos[-1], Left)):
            return seat
    return None
