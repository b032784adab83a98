"""Loads and saves tables in SQLite. Reads and slow commits use a thread, so that play goes on."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.received import unknown_field
from clue_protocol.rules.versions import is_newer
from clue_protocol.wire.events import Entry
from clue_server.data_folder import is_damage
from clue_server.limits import Limits
from clue_server.referee.state import AddressedChat, BackupPoint, State
from clue_server.store.group_commit import GroupCommit, Write
from clue_server.store.schema import connect, state_unless_damaged

T = TypeVar("T")

_DAY = 86_400
_QUICK_COMMIT_SECONDS = 0.002
_PREVIOUS = "-previous"  # added to a table's code in `moves`, for the game before its latest
# When a table was last used. A move leaves `touched` as it was, which saves a write.
_LAST_USED = """
    max(touched, coalesce(
        (SELECT at FROM moves WHERE code = tables.code ORDER BY number DESC LIMIT 1), 0
    ))
"""

_encode = msgspec.msgpack.Encoder().encode
_decode_entry = msgspec.msgpack.Decoder(Entry).decode


class DamagedTable(Exception):
    """What is stored of one table makes no sense. The text, for the log, quotes none of it."""


@dataclass
class StoredTable:
    """One table, as it is read from the database."""

    state: State = field(default_factory=State)
    receipts: dict[int, int] = field(default_factory=dict)  # each guest's last intent number
    entries: list[Entry] = field(default_factory=list)
    lines: list[AddressedChat] = field(default_factory=list)
    backup: BackupPoint | None = None


class Due(NamedTuple):
    """A table, and when it next has work to do."""

    code: str
    at: float


def table_row(code: str, opener: str) -> Write:
    row = (code, opener, time.time(), _encode(State()), _encode({}))
    columns = "code, opener, phase, touched, state, receipts"
    return f"INSERT INTO tables ({columns}) VALUES (?, ?, 'lobby', ?, ?, ?)", row


def state_row(code: str, state: State, receipts: dict[int, int]) -> Write:
    row = (state.phase, time.time(), _encode(state), _encode(receipts), state.worth_keeping, code)
    columns = "phase = ?, touched = ?, state = ?, receipts = ?, worth_keeping = ?"
    return f"UPDATE tables SET {columns} WHERE code = ?", row


def due_row(code: str, due: float | None) -> Write:
    return "UPDATE tables SET due = ? WHERE code = ?", (due, code)


def clock_row(seconds: float) -> Write:
    return "UPDATE clock SET seconds = ?", (seconds,)


def move_row(code: str, number: int, entry: Entry, guest: int | None, n: int | None) -> Write:
    row = (code, number, guest, n, time.time(), _encode(entry))
    return "INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?)", row


def retire_moves(code: str) -> list[Write]:
    """Sets a table's moves aside for a new game, in place of those of the game before."""
    return [
        ("DELETE FROM moves WHERE code = ?", (code + _PREVIOUS,)),
        ("UPDATE moves SET code = ? WHERE code = ?", (code + _PREVIOUS, code)),
    ]


def chat_rows(code: str, lines: Iterable[AddressedChat], kept: int) -> list[Write]:
    insert = "INSERT OR REPLACE INTO chat VALUES (?, ?, ?)"
    oldest = "SELECT at FROM chat WHERE code = ? ORDER BY at DESC LIMIT 1 OFFSET ?"
    return [
        *((insert, (code, line.chat.at, _encode(line))) for line in lines),
        (f"DELETE FROM chat WHERE code = ? AND at <= ({oldest})", (code, code, kept)),
    ]


class Store:
    """Loads, saves and deletes tables."""

    def __init__(self, path: Path) -> None:
        self._db = connect(path)
        self._thread = ThreadPoolExecutor(1, "store")
        self._in_use = asyncio.Lock()  # the connection: by that thread, or by the event loop
        self._last_commit_was_quick = False
        self._group_commit = GroupCommit(self._write_batch)
        self.commit, self.commits = self._group_commit.commit, self._group_commit.commits

    async def close(self) -> None:
        await self._group_commit.finish()
        await self._run(self._db.close)
        self._thread.shutdown()

    async def _write_batch(self, writes: list[Write]) -> None:
        """Writes the rows in one transaction, and commits it in the thread if the disk is slow.

        The rows are written on the event loop, since in the thread each would wait for the GIL. So
        is a quick commit, since handing it over would cost as much. A disk that stalls without
        warning therefore holds up the event loop for that one commit.
        """
        loop = asyncio.get_running_loop()
        try:
            async with self._in_use:
                with self._db:  # rolls back after an error
                    self._write(writes)
                    if self._last_commit_was_quick:
                        self._commit()
                    else:
                        await loop.run_in_executor(self._thread, self._commit)
        except sqlite3.Error as error:
            raise _disk_failed(error) from None

    def _write(self, writes: list[Write]) -> None:
        for statement, alike in groupby(writes, itemgetter(0)):
            self._db.executemany(statement, [row for _, row in alike])

    def _commit(self) -> None:
        self._last_commit_was_quick, began = False, time.perf_counter()
        self._db.commit()
        self._last_commit_was_quick = time.perf_counter() - began < _QUICK_COMMIT_SECONDS

    async def _run(self, work: Callable[..., T], *arguments: object) -> T:
        await self._in_use.acquire()
        running = asyncio.get_running_loop().run_in_executor(self._thread, work, *arguments)
        # The thread goes on if its caller is cancelled, and keeps the connection until it ends.
        running.add_done_callback(lambda _: self._in_use.release())
        try:
            return await asyncio.shield(running)
        except sqlite3.Error as error:
            raise _disk_failed(error) from None

    async def _rows(self, query: str, values: Sequence[object] | dict[str, Any] = ()) -> list[Any]:
        return await self._run(lambda: self._db.execute(query, values).fetchall())

    async def load(self, code: str) -> StoredTable | None:
        """Reads a table, or returns None if there is none. Raises `DamagedTable`."""
        return await self._run(self._load, code)

    def _load(self, code: str) -> StoredTable | None:
        try:
            return self._read_table(code)
        except sqlite3.Error as error:
            # An error with no code comes from Python, which found a text that is not UTF-8.
            if is_damage(error) or not hasattr(error, "sqlite_errorcode"):
                raise DamagedTable("its part of the database is corrupt") from None
            raise
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
            raise DamagedTable("one of its rows cannot be read") from None

    def _read_table(self, code: str) -> StoredTable | None:
        ask = self._db.execute
        query = "SELECT state, receipts, backup_attempt, backup_moves FROM tables WHERE code = ?"
        row = ask(query, (code,)).fetchone()
        if row is None:
            return None
        decode = msgspec.msgpack.decode
        stored = StoredTable(_read_state(row[0]), decode(row[1], type=dict[int, int]))
        if row[2] is not None:
            stored.backup = BackupPoint(int(row[2]), int(row[3]))
        moves = "SELECT number, guest, n, entry FROM moves WHERE code = ? ORDER BY number"
        for number, guest, n, entry in ask(moves, (code,)):
            if number != len(stored.entries):
                raise DamagedTable(f"move {len(stored.entries)} is missing")
            stored.entries.append(_decode_entry(entry))
            if n is not None:
                stored.receipts[guest] = max(n, stored.receipts.get(guest, 0))
        lines = ask("SELECT line FROM chat WHERE code = ? ORDER BY at", (code,))
        stored.lines = [decode(line, type=AddressedChat) for (line,) in lines]
        return stored

    async def previous_moves(self, code: str) -> list[Entry]:
        """Reads the moves of the game before the table's latest. Raises `DamagedTable`."""
        query = "SELECT entry FROM moves WHERE code = ? ORDER BY number"
        rows = await self._rows(query, (code + _PREVIOUS,))
        try:
            return [_decode_entry(entry) for (entry,) in rows]
        except (ValueError, TypeError):
            raise DamagedTable("one of its rows cannot be read") from None

    async def clock_seconds(self) -> float:
        """Reads where the server's clock stood when it was last saved."""
        [(seconds,)] = await self._rows("SELECT seconds FROM clock")
        return float(seconds)

    async def first_due(self, but: Collection[str] = ()) -> Due | None:
        """Finds the table that is the next to have work to do, leaving out these codes."""
        query = "SELECT code, due FROM tables WHERE due >= 0 ORDER BY due LIMIT ?"
        rows = await self._rows(query, (len(but) + 1,))
        return next((Due(code, at) for code, at in rows if code not in but), None)

    async def count_open(self, opener: str) -> tuple[int, int]:
        """Counts the tables whose game is not over: all, and those that this address opened."""
        query = """
            SELECT count(*), total(opener = ?) FROM tables
            WHERE phase IN ('lobby', 'dealing', 'playing')
        """
        [(total, own)] = await self._rows(query, (opener,))
        return total, int(own)

    async def count_by_phase(self) -> dict[str, int]:
        return dict(await self._rows("SELECT phase, count(*) FROM tables GROUP BY phase"))

    async def count_among(self, opener: str, codes: Collection[str]) -> int:
        """Counts this address's open tables that have one of these codes."""
        query = "SELECT code FROM tables WHERE phase != 'ended' AND opener = ?"
        return sum(code in codes for (code,) in await self._rows(query, (opener,)))

    async def table_to_make_way(
        self, limits: Limits, opener: str | None, but: Collection[str]
    ) -> str | None:
        """Finds the open table to delete at a limit, among this address's tables or among all.

        It is a lobby that everyone has quit, or a table that is past `idle_days` and has no
        deadline running. One that is not worth keeping goes first, and then the longest idle.
        """
        query = f"""
            SELECT code, state, {_LAST_USED} AS used FROM tables
            WHERE phase != 'ended' AND due IS NULL AND opener = coalesce(:opener, opener)
                AND (phase = 'lobby' OR used < :idle)
            ORDER BY worth_keeping, used
        """
        idle = time.time() - limits.idle_days * _DAY

        def search() -> str | None:
            with closing(self._db.execute(query, {"opener": opener, "idle": idle})) as rows:
                spare = (code for code, state, used in rows if used < idle or _is_deserted(state))
                return next((code for code in spare if code not in but), None)

        return await self._run(search)

    async def expired(self, limits: Limits) -> list[str]:
        """Lists the tables idle too long with no deadline, and finished ones over the limit."""
        query = f"""
            SELECT code FROM tables
            WHERE due IS NULL AND {_LAST_USED} < min(
                CASE phase WHEN 'ended' THEN :finished ELSE :idle END,
                CASE WHEN worth_keeping THEN :kept ELSE :now END
            )
            UNION SELECT * FROM (
                SELECT code FROM tables WHERE phase = 'ended'
                ORDER BY touched DESC LIMIT -1 OFFSET :most
            )
        """
        now = time.time()
        given = {
            "now": now,
            "idle": now - limits.idle_days * _DAY,
            "finished": now - limits.finished_days * _DAY,
            "kept": now - limits.kept_days * _DAY,
            "most": limits.tables,
        }
        return [code for (code,) in await self._rows(query, given)]

    async def holds(self, code: str) -> bool:
        return bool(await self._rows("SELECT 1 FROM tables WHERE code = ?", (code,)))

    async def delete(self, codes: Iterable[str]) -> None:
        tables = ("tables", "moves", "chat")
        keys = [key for code in codes for key in (code, code + _PREVIOUS)]
        await self.commit(
            [(f"DELETE FROM {t} WHERE code = ?", (key,)) for key in keys for t in tables]
        )


def _disk_failed(error: sqlite3.Error) -> Refusal:
    return Refusal(
        "storage",
        msg(
            "The server could not use its disk ({error}), so nothing has changed. Tell its host, "
            "and try again.",
            error=str(error),
        ),
    )


def _read_state(data: bytes) -> State:
    """Decodes a table's state. One that a newer server wrote is refused, and never cut down."""
    newer = Refusal("internal", msg("This game needs a newer server. Tell its host."))
    fields = msgspec.msgpack.decode(data)
    deals = (fields[key] for key in ("dealing", "game") if fields.get(key))
    if any(is_newer(deal["terms"]["rules_version"]) for deal in deals):
        raise newer
    state = msgspec.convert(fields, State)
    if unknown_field(fields, state):
        raise newer
    return state


def _is_deserted(data: bytes) -> bool:
    state = state_unless_damaged(data)
    return state is not None and all(guest.bot for guest in state.guests)
