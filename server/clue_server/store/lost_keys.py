"""Stops a server that has lost the keys of its stored tables, until new ones are asked for."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from clue_protocol.received import unknown_field
from clue_server import keys
from clue_server.data_folder import DATABASE, REFEREE_KEY, TLS_KEY, DamagedData, claim
from clue_server.log import log
from clue_server.referee.state import State
from clue_server.store import schema

_WITHOUT = {
    REFEREE_KEY: "no stored game can be finished or verified",
    TLS_KEY: "no invite that was given out will work",
}
# The key is stored as text, so only the tables that lack it need be decoded.
_DEALT = "SELECT code, state FROM tables WHERE instr(state, CAST('referee_key' AS BLOB))"
_HAS_KEY = "instr(state, CAST(? AS BLOB))"


def check_keys(data: Path, *, pinned: bool) -> None:
    """Raises `DamagedData` if a key that the stored tables need is missing, or is another.

    `pinned` says that the server will use its own certificate.
    """
    if not (data / DATABASE).exists():
        return
    # A database that cannot be read is reported later, when the store opens it.
    with suppress(sqlite3.Error), closing(sqlite3.connect(data / DATABASE)) as db:
        if not db.execute("SELECT 1 FROM tables LIMIT 1").fetchall():
            return
        for name in (REFEREE_KEY, TLS_KEY) if pinned else (REFEREE_KEY,):
            if not (data / name).exists():
                raise _lost(data / name, "is missing")
        key = keys.referee_key(data).public
        if others := _dealt_under_other_keys(db, key):
            if not db.execute(f"{_DEALT} AND {_HAS_KEY} LIMIT 1", (key,)).fetchall():
                raise _lost(data / REFEREE_KEY, "is not the key that signed the stored games")
            # Some games have this key, so an earlier release replaced a lost one without asking.
            _end_games(data, others)


def make_new_keys(data: Path) -> None:
    """Makes whichever key is missing, and gives up the games that another key signed."""
    with claim(data):
        keys.own_certificate(data)
        key = keys.referee_key(data).public
        if (data / DATABASE).exists():
            with suppress(sqlite3.Error), closing(sqlite3.connect(data / DATABASE)) as db:
                _end_games(data, _dealt_under_other_keys(db, key))


def _lost(path: Path, problem: str) -> DamagedData:
    return DamagedData(
        f"{path} {problem}, and without it {_WITHOUT[path.name]}.",
        "Restore it from a backup. Or, to make a new one, run this once: "
        f"clue serve --data {path.parent} --new-keys",
    )


def _dealt_under_other_keys(db: sqlite3.Connection, key: str) -> dict[str, State]:
    """Finds the readable tables whose game another key signed."""
    found = {}
    for code, stored in db.execute(f"{_DEALT} AND NOT {_HAS_KEY}", (key,)):
        with suppress(ValueError, TypeError):
            fields = msgspec.msgpack.decode(stored)
            state = msgspec.convert(fields, State)
            if (state.game or state.dealing) and not unknown_field(fields, state):
                found[code] = state
    return found


def _end_games(data: Path, tables: dict[str, State]) -> None:
    """Sends each table back to its lobby, with its score. Signed anew, a game would look forged."""
    if not tables:
        return
    with closing(schema.connect(data / DATABASE)) as db, db:
        for code, state in tables.items():
            db.execute(
                "UPDATE tables SET phase = 'lobby', due = NULL, state = ? WHERE code = ?",
                (msgspec.msgpack.encode(state.without_games()), code),
            )
            db.execute("DELETE FROM moves WHERE code = ?", (code,))
    log.warning("gave up the games of %d tables, which another key signed", len(tables))
