"""Defines the database's schema, and opens a database of any earlier version."""

import sqlite3
from pathlib import Path

import msgspec

from clue_protocol.errors import ClueError
from clue_protocol.phrases import msg
from clue_server.data_folder import DamagedData, is_damage
from clue_server.referee.state import State

# Step n takes a database from version n to n + 1. Add steps; never edit one.
MIGRATIONS = [
    """
    CREATE TABLE tables (
        code TEXT PRIMARY KEY, opener TEXT NOT NULL, phase TEXT NOT NULL,
        touched REAL NOT NULL, state BLOB NOT NULL, receipts BLOB NOT NULL
    );
    CREATE INDEX tables_by_opener ON tables (phase, opener);
    CREATE INDEX tables_by_age ON tables (phase, touched, code);
    CREATE TABLE moves (
        code TEXT, number INTEGER, guest INTEGER, n INTEGER, at REAL NOT NULL, entry BLOB NOT NULL,
        PRIMARY KEY (code, number)
    ) WITHOUT ROWID;
    CREATE TABLE chat (
        code TEXT, at INTEGER, line BLOB NOT NULL, PRIMARY KEY (code, at)
    ) WITHOUT ROWID;
    """,
    # The same tables. A state has new fields, which a version 1 server would drop in silence.
    "SELECT 1",
    # The last two columns are null until `mark_as_backup` fills them in.
    """
    ALTER TABLE tables ADD COLUMN worth_keeping INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE tables ADD COLUMN backup_attempt INTEGER;
    ALTER TABLE tables ADD COLUMN backup_moves INTEGER;
    UPDATE tables SET worth_keeping = is_worth_keeping(state)
    """,
    # `due` is when a slow table next has work to do, by the clock. It is null for any other table.
    """
    ALTER TABLE tables ADD COLUMN due REAL;
    CREATE INDEX tables_by_due ON tables (due, code);
    CREATE TABLE clock (seconds REAL NOT NULL);
    INSERT INTO clock VALUES (0)
    """,
]
_LOG_PAGES = 60_000


def connect(path: Path) -> sqlite3.Connection:
    """Opens the database, creating or migrating it. Raises `ClueError` if it cannot be used."""
    path.touch(mode=0o600)  # SQLite gives its log the same permissions
    db = sqlite3.connect(path, check_same_thread=False)
    try:
        check_version(db, path)
        # A move is a few dozen bytes, and each commit rewrites a whole page for it.
        db.execute("PRAGMA page_size = 1024")
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain flush stops at the drive's cache
        # A checkpoint holds up every table, and a long log has much the same pages as a short one.
        db.execute(f"PRAGMA wal_autocheckpoint = {_LOG_PAGES}")
        _migrate(db)
    except sqlite3.Error as error:
        db.close()
        kind = DamagedData if is_damage(error) else ClueError
        raise kind(msg("Cannot use {path}: {error}.", path=path, error=error)) from None
    except ClueError:
        db.close()
        raise
    return db


def check_version(db: sqlite3.Connection, path: Path) -> None:
    """Refuses a database that a newer release wrote."""
    if _version(db) > len(MIGRATIONS):
        raise ClueError(
            msg("{path} was written by a newer clue. Upgrade clue to open it.", path=path)
        )


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _migrate(db: sqlite3.Connection) -> None:
    db.create_function("is_worth_keeping", 1, _is_worth_keeping)
    version = _version(db)
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        db.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT;")


def mark_as_backup(copy: sqlite3.Connection) -> None:
    """Records in a copy of the database how far each table has come."""
    _migrate(copy)
    copy.create_function("attempts", 1, _attempts)
    with copy:
        copy.execute("""
            UPDATE tables SET backup_attempt = attempts(state), backup_moves = (
                SELECT count(*) FROM moves WHERE code = tables.code AND tables.phase != 'dealing'
            )
        """)


def state_unless_damaged(data: bytes) -> State | None:
    try:
        return msgspec.msgpack.decode(data, type=State)
    except (ValueError, TypeError):
        return None


def _is_worth_keeping(data: bytes) -> bool:
    state = state_unless_damaged(data)
    return state is None or state.worth_keeping  # a damaged table is kept for whoever may mend it


def _attempts(data: bytes) -> int | None:
    state = state_unless_damaged(data)
    return state.attempts if state else None
