"""Keeps a server from going on, unasked, without the keys that its stored tables were made with."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from clue_protocol.received import unknown_field
from clue_server import keys
from clue_server.data_folder import DATABASE, DamagedData, claim
from clue_server.log import log
from clue_server.referee.state import State

_REFEREE, _TLS = "referee.pem", "tls.pem"
_WITHOUT = {
    _REFEREE: "no stored game can be finished or verified",
    _TLS: "no invite that was given out will work",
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
    # What is wrong with a database is the store's to say.
    with suppress(sqlite3.Error), closing(sqlite3.connect(data / DATABASE)) as db:
        if not db.execute("SELECT 1 FROM tables LIMIT 1").fetchall():
            return
        for name in (_REFEREE, _TLS) if pinned else (_REFEREE,):
            if not (data / name).exists():
                raise _lost(data / name, "is missing")
        key = keys.referee_key(data).public
        if others := _dealt_under_other_keys(db, key):
            if not db.execute(f"{_DEALT} AND {_HAS_KEY} LIMIT 1", (key,)).fetchall():
                raise _lost(data / _REFEREE, "is not the key that signed the stored games")
            _end_games(db, others)  # an older server made a new key in silence


def make_new_keys(data: Path) -> None:
    """Makes whichever key is missing, and gives up the games that another key signed."""
    with claim(data):
        keys.own_certificate(data)
        key = keys.referee_key(data).public
        if (data / DATABASE).exists():
            with suppress(sqlite3.Error), closing(sqlite3.connect(data / DATABASE)) as db:
                _end_games(db, _dealt_under_other_keys(db, key))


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


def _end_games(db: sqlite3.Connection, tables: dict[str, State]) -> None:
    """Sends each table back to its lobby, with its score. Signed anew, a game would look forged."""
    with db:
        for code, state in tables.items():
            db.execute(
                "UPDATE tables SET phase = 'lobby', state = ? WHERE code = ?",
                (msgspec.msgpack.encode(state.without_games()), code),
            )
            db.execute("DELETE FROM moves WHERE code = ?", (code,))
    if tables:
        log.warning("gave up the games of %d tables, which another key signed", len(tables))
