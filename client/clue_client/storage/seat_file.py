"""What a profile remembers about one person at one table.

The file is JSON Lines, and only ever grows: a header with the seat's token, and then memos. Their
format is in memos.py.
"""

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from clue_client.storage.causes import cause_of
from clue_client.storage.folder import Folder
from clue_client.storage.memos import (
    NEWEST_VERSION,
    AskedToRename,
    AskedToTakeOver,
    Created,
    Drew,
    Finished,
    Header,
    Heard,
    Hosted,
    Joined,
    LastSeen,
    Left,
    Marked,
    Memo,
    ReadChat,
    Refused,
    SawSlowTable,
    Sent,
    ServedPage,
    decode_memo,
    encode_memo,
    version_needed,
)
from clue_protocol.errors import ClueError
from clue_protocol.fairness.witness import Opened
from clue_protocol.invite import Invite
from clue_protocol.phrases import msg
from clue_protocol.text import name_key
from clue_protocol.wire.fields import OwnMarks
from clue_protocol.wire.intents import Abandon, GameMove

M = TypeVar("M")
_EveryMove = Sent | Heard

_RECENT = 50  # seat files that a menu looks through
_SUFFIX = ".jsonl"
_CLAIM_SUFFIX = ".claim"
_SET_ASIDE_SUFFIX = ".replaced"


class CannotSave(ClueError):
    """A memo that must be on disk before it is acted on could not be written."""


class Claim:
    """The token that was saved to go with a seat code, until the seat's own file has it.

    A seat's file is named for its player, and the name is learnt only once the code is spent.
    """

    def __init__(self, folder: Folder, file_name: str) -> None:
        self._folder, self.file_name = folder, file_name
        self.token = folder.read(file_name).decode(errors="replace")

    def delete(self) -> None:
        self._folder.delete(self.file_name)


class SeatFile:
    """One seat's token and memos, as read from its file. `add` writes through to the file."""

    def __init__(self, folder: Folder, file_name: str) -> None:
        self._folder, self.file_name = folder, file_name
        self._header, saved = self._read()
        self._remember(saved)
        self.name, self.token = self._header.name, self._header.token
        self._unsaved: list[Memo] = []
        self._size = 0  # of the file, when we last added to it

    def _remember(self, memos: list[Memo]) -> None:
        self.memos = memos
        # Leaves out the memos that every move adds, so that searching stays quick in a long game.
        self.rare_memos: list[Memo] = [memo for memo in memos if not isinstance(memo, _EveryMove)]

    def _read(self) -> tuple[Header, list[Memo]]:
        file = self._folder.describe(self.file_name)
        first, *lines = self._folder.read(self.file_name).splitlines() or [b""]
        try:
            header = msgspec.json.decode(first, type=Header)
        except ValueError:
            raise ClueError(
                msg("{file} is damaged. Restore it, or join by another name.", file=file)
            ) from None
        if header.version > NEWEST_VERSION:
            raise ClueError(
                msg("{file} was written by a newer clue. Upgrade clue to use that seat.", file=file)
            )
        memos, self.damaged_lines, self._lines = [], 0, [*filter(None, lines)]
        for line in self._lines:
            try:
                memos.append(decode_memo(line))
            except ValueError:
                self.damaged_lines += 1
        return header, memos

    def add(self, memo: Memo) -> None:
        """Appends a memo to the file.

        If that fails, it raises `CannotSave` for a memo whose loss would make a move look forged.
        Any other memo waits, and is written with the next one.
        """
        vital = isinstance(memo, Drew | Opened | Sent | AskedToTakeOver | AskedToRename)
        waiting = [*self._unsaved, memo]
        try:
            if vital and not self.exists:  # it was deleted while its player plays on
                self._write_whole()
            # This raises if the file has gone, since appending would make one with no header.
            if self._folder.size(self.file_name) != self._size:
                self.put_back_lost_lines()  # first, or this memo would follow a hole in the file
            self._require_version(max(map(version_needed, waiting)))
            # The break goes first, so that it also ends a line that a crash cut short.
            lines = [*map(encode_memo, waiting)]
            self._folder.append(self.file_name, b"\n".join([b"", *lines]), durable=vital)
            self._lines += lines
            self._unsaved, self._size = [], self._folder.size(self.file_name)
        except OSError as error:
            if vital:
                raise self._cannot_save(error) from None
            self._unsaved = waiting
        self.memos.append(memo)
        if not isinstance(memo, _EveryMove):
            self.rare_memos.append(memo)

    def begin_take_over(self, token: str) -> None:
        """Saves that this device asks for the seat, and the token that it asks with."""
        try:
            self._write_header(token=token)
        except OSError as error:
            raise self._cannot_save(error) from None
        self.token = token
        self.add(AskedToTakeOver())

    def settle(self, claim: Claim) -> None:
        """Moves the token of a claim that the server has granted into this file."""
        self.begin_take_over(claim.token)
        claim.delete()

    def has_asked_for(self, name: str) -> bool:
        """Tells whether the person has asked for this name since the latest deal."""
        asked = (memo for memo in self.rare_memos if isinstance(memo, AskedToRename))
        return any(
            name_key(memo.name) == name_key(name) and memo.attempt == self.highest_attempt
            for memo in asked
        )

    def refile(self, invite: Invite) -> bool:
        """Moves the file to the place for its new `name`, and returns whether the name was new.

        Raises `OSError` if it cannot. The file then stays where it is, and the referee still
        takes its token under the former name.
        """
        if self.name == self._header.name:
            return False
        folder, former, target = self._folder, self.file_name, file_name_for(invite, self.name)
        with folder.locked():
            _, newline, memos = folder.read(former).partition(b"\n")
            header = Header(self._header.version, self.name, self.token)
            moved = msgspec.json.encode(header) + newline + memos
            if target != former and folder.exists(target):
                there = folder.read(target)
                if self.token.encode() not in there.partition(b"\n")[0]:  # an earlier namesake's
                    folder.write(target + _SET_ASIDE_SUFFIX, there)
                elif len(there) > len(moved):  # we were opened from a copy that a move left behind
                    moved = there
            folder.write(target, moved)
            self.file_name = target
            self.refresh()
            if target != former:
                with suppress(OSError):
                    folder.delete(former)
        return True

    @property
    def exists(self) -> bool:
        return self._folder.exists(self.file_name)

    @property
    def is_asking_for_a_seat(self) -> bool:
        """Tells whether this device has asked for the seat, and has not joined since."""
        return isinstance(self._latest(AskedToTakeOver, Joined, Left), AskedToTakeOver)

    def renew_token(self) -> None:
        """Replaces a token that the server has retired, or adopts another window's replacement."""
        try:
            with self._folder.locked():
                self.refresh()
                if self._header.token == self.token:
                    self._write_header(token=new_token())
        except OSError as error:
            raise self._cannot_save(error) from None
        self.token = self._header.token

    def _cannot_save(self, error: OSError) -> CannotSave:
        file = self._folder.describe(self.file_name)
        return CannotSave(msg("Cannot write to {file}: {cause}.", file=file, cause=cause_of(error)))

    def marks(self, attempt: int) -> OwnMarks:
        """Returns the player's own marks in one game."""
        marked = (n for n in self.rare_memos if isinstance(n, Marked) and n.attempt == attempt)
        latest = {(memo.card, memo.holder): memo.mark for memo in marked}
        return OwnMarks(attempt, tuple((*cell, mark) for cell, mark in latest.items() if mark))

    def replace_marks(self, marks: OwnMarks) -> None:
        for card, holder, _ in self.marks(marks.attempt).cells:
            self.add(Marked(marks.attempt, card, holder, ""))
        for cell in marks.cells:
            self.add(Marked(marks.attempt, *cell))

    def _require_version(self, version: int) -> None:
        """Increases the file's version, so that an older client refuses it and misreads no memo."""
        if self._header.version < version:
            self._write_header(version=version)

    def _write_header(self, *, version: int = 1, token: str | None = None) -> None:
        """Increases the version or replaces the token, and keeps what another window wrote."""
        first, newline, memos = self._folder.read(self.file_name).partition(b"\n")
        saved = self._header
        with suppress(ValueError):
            saved = msgspec.json.decode(first, type=Header)
        header = Header(max(version, saved.version), saved.name, token or saved.token)
        self._folder.write(self.file_name, msgspec.json.encode(header) + newline + memos)
        self._header = header

    def refresh(self) -> None:
        """Takes in what another window wrote while it had the seat."""
        self.put_back_lost_lines()
        with suppress(OSError):
            self._header, saved = self._read()
            self._remember(saved + self._unsaved)

    def put_back_lost_lines(self) -> None:
        """Rewrites the file if an older copy has replaced it.

        Without the lines that the copy lacks, our own moves would look forged.
        """
        with suppress(OSError):
            saved = [*filter(None, self._folder.read(self.file_name).splitlines()[1:])]
            if len(saved) < len(self._lines) and {*saved} <= {*self._lines}:
                self._write_whole()

    def _write_whole(self) -> None:
        lines = [msgspec.json.encode(self._header), *self._lines]
        self._folder.write(self.file_name, b"\n".join(lines))

    @property
    def highest_attempt(self) -> int:
        """Returns the number of the latest deal that this file knows of, or 0."""
        drawn = (memo.terms.attempt for memo in self.rare_memos if isinstance(memo, Drew))
        return max([0, *drawn, *(memo.attempt for memo in self.memos if isinstance(memo, Heard))])

    @property
    def furthest_heard(self) -> tuple[int, int]:
        """Returns the latest game that this seat was told and its count of events, or zeros."""
        heard = ((memo.attempt, memo.events) for memo in self.memos if isinstance(memo, Heard))
        return max(heard, default=(0, 0))

    def opened_deals(self) -> list[Opened]:
        """Lists the deals for which this client opened its share of the seed."""
        return [memo for memo in self.rare_memos if isinstance(memo, Opened)]

    def moves_sent(self, attempt: int) -> list[GameMove | Abandon]:
        """Lists the moves sent in one game, in order, without those that were refused."""
        sent: list[Sent] = []
        for memo in self.memos:
            if isinstance(memo, Sent):
                sent.append(memo)
            elif isinstance(memo, Refused) and memo.sent in sent:
                del sent[len(sent) - 1 - sent[::-1].index(memo.sent)]
        return [memo.intent for memo in sent if memo.attempt == attempt]

    def _latest(self, *kinds: type[M]) -> M | None:
        return next((memo for memo in reversed(self.rare_memos) if isinstance(memo, kinds)), None)

    @property
    def joined(self) -> Joined | None:
        return self._latest(Joined)

    @property
    def hosted(self) -> Hosted | None:
        return self._latest(Hosted)

    @property
    def last_seen(self) -> LastSeen | None:
        return self._latest(LastSeen)

    @property
    def is_at_slow_table(self) -> bool:
        seen = self._latest(SawSlowTable)
        return seen is not None and seen.is_slow

    @property
    def chat_read(self) -> int:
        """Returns the time of the latest line of chat that the person has read, or 0."""
        read = self._latest(ReadChat)
        return read.at if read else 0

    @property
    def can_rejoin(self) -> bool:
        """Tells whether, as far as this device knows, the table is there and would have it back."""
        last = self._latest(Joined, Left)
        return last is not None and last != Left(for_good=True)

    @property
    def served_page(self) -> ServedPage | None:
        return self._latest(ServedPage)

    @property
    def unfinished(self) -> bool:
        """Tells whether the person has joined or been dealt in since they last left or finished."""
        return isinstance(self._latest(Joined, Opened, Left, Finished), Joined | Opened)

    @property
    def path(self) -> Path | None:
        return self._folder.path(self.file_name)

    @property
    def modified(self) -> float:
        return self._folder.modified(self.file_name)

    @property
    def is_own_table(self) -> bool:
        """Returns whether this person opened the table, on their own server or on another."""
        return bool(self.hosted) or Created() in self.memos

    @property
    def is_held(self) -> bool:
        return self._folder.is_held(self.file_name)

    def held(self) -> AbstractContextManager[None]:
        """Shows other windows on this computer, while it lasts, that the seat is being played."""
        return self._folder.held(self.file_name)

    def is_at(self, invite: Invite) -> bool:
        """Tells whether this seat belongs to the invite's table."""
        return self.file_name == file_name_for(invite, self._header.name)

    def discard_if_unused(self) -> None:
        """Deletes the file if it has no memos.

        Call it only after a refusal. A server that gave no answer may have accepted the token.
        """
        self.refresh()
        if not self.memos:
            self._folder.delete(self.file_name)


class Seats:
    """A profile's seat files: one for each name at each table."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    def open(self, invite: Invite, name: str, token: str | None = None) -> SeatFile:
        """Opens the file for this name at this table. A new one is written at once."""
        file_name, header = file_name_for(invite, name), Header(1, name, token or new_token())
        self._folder.write_if_absent(file_name, msgspec.json.encode(header))
        return SeatFile(self._folder, file_name)

    def claim(self, invite: Invite) -> Claim:
        """Saves a token to send with the invite's seat code. The same code gets the same token."""
        file_name = f"{_digest(invite.seat_code or '')}{_claims_suffix(invite)}"
        try:
            self._folder.write_if_absent(file_name, new_token().encode())
        except OSError as error:
            file = self._folder.describe(file_name)
            raise CannotSave(
                msg(
                    "Cannot write to {file}: {cause}. The seat has not been moved.",
                    file=file,
                    cause=cause_of(error),
                )
            ) from None
        return Claim(self._folder, file_name)

    def claims(self, invite: Invite) -> list[Claim]:
        """Returns the claims at this table that were never settled."""
        return [Claim(self._folder, name) for name in self._folder.names(_claims_suffix(invite))]

    def copy_to(self, seat: SeatFile, invite: Invite) -> None:
        """Copies a seat to its table's new address, which will now be sent the seat's token."""
        self._folder.write(file_name_for(invite, seat.name), self._folder.read(seat.file_name))
        seat.add(Left(for_good=True))

    def is_held(self, invite: Invite, name: str) -> bool:
        """Tells whether some window is playing this seat now."""
        return self._folder.is_held(file_name_for(invite, name))

    def recent(self, most: int = _RECENT) -> Iterator[SeatFile]:
        """Yields the readable seat files, the latest first."""
        for file_name in self._folder.names(_SUFFIX)[:most]:
            with suppress(ClueError, OSError):
                yield SeatFile(self._folder, file_name)

    def count_newer(self) -> int:
        """Counts the seat files that `recent` leaves out because a newer release wrote them."""
        count = 0
        for file_name in self._folder.names(_SUFFIX)[:_RECENT]:
            with suppress(OSError, ValueError):
                first = self._folder.read(file_name).partition(b"\n")[0]
                count += msgspec.json.decode(first, type=Header).version > NEWEST_VERSION
        return count

    def at_table(self, invite: Invite) -> list[SeatFile]:
        """Lists the recent seats at one table: several, where people share a computer."""
        return [seat for seat in self.recent() if seat.is_at(invite)]


def new_token() -> str:
    return secrets.token_hex(32)


def file_name_for(invite: Invite, name: str) -> str:
    return _digest(*_table_key(invite), name_key(name)) + _SUFFIX


def _claims_suffix(invite: Invite) -> str:
    return f".{_digest(*_table_key(invite))}{_CLAIM_SUFFIX}"


def _table_key(invite: Invite) -> tuple[str, str]:
    # It has the server's key, so a token is only ever sent to the server that it was made for.
    return invite.fingerprint or invite.address, invite.code


def _digest(*parts: str) -> str:
    """Hashes the parts, so that nothing from a server or a person is ever part of a path."""
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]
