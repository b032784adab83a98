"""Each query of the store keeps to the tables that it is asked about."""

import sqlite3
import time
from contextlib import closing

import pytest

from clue_protocol.wire.events import Played
from clue_protocol.wire.intents import Roll
from clue_server.limits import Limits
from clue_server.store import schema, sqlite
from clue_server.store.sqlite import DamagedTable, Store

LIMITS = Limits(idle_days=14)


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "db")
    yield store
    await store.close()


def table(code, phase="playing", opener="here", idle_days=0, worth_keeping=False):
    columns = "phase = ?, touched = ?, worth_keeping = ?"
    row = (phase, time.time() - idle_days * 86_400, worth_keeping, code)
    return [sqlite.table_row(code, opener), (f"UPDATE tables SET {columns} WHERE code = ?", row)]


def roll(seat):
    return Played(seat, "Ann", "person", Roll())


def move(code, number=0, seat=0):
    return sqlite.move_row(code, number, roll(seat), None, None)


async def test_a_recent_move_keeps_its_own_table_alive_and_no_other(store):
    await store.commit([*table("IDLE", idle_days=20), *table("BUSY", idle_days=30), move("BUSY")])
    assert await store.expired(LIMITS) == ["IDLE"]
    assert await store.table_to_make_way(LIMITS, None, but=()) == "IDLE"


async def test_a_table_is_idle_from_its_last_move_and_not_its_first(store):
    await store.commit([*table("A", idle_days=30), move("A"), ("UPDATE moves SET at = 0", ())])
    assert await store.expired(LIMITS) == ["A"]
    await store.commit([move("A", 1)])
    assert await store.expired(LIMITS) == []


async def test_an_address_counts_only_its_own_open_tables(store):
    await store.commit(
        [*table("A", "dealing"), *table("B", "ended"), *table("C", "lobby", opener="there")]
    )
    assert await store.count_open("here") == (2, 1)
    assert await store.count_among("here", {"A", "B", "C"}) == 1


async def test_only_an_open_table_of_the_same_address_makes_way(store):
    await store.commit(
        [
            *table("THEIRS", opener="there", idle_days=50),
            *table("OVER", "ended", idle_days=50),
            *table("IN PLAY"),
            *table("SCORED", idle_days=40, worth_keeping=True),
            *table("IDLE", idle_days=20),
            *table("LONGER", idle_days=30),
        ]
    )
    gone = []
    while code := await store.table_to_make_way(LIMITS, "here", but=gone):
        gone.append(code)
    assert gone == ["LONGER", "IDLE", "SCORED"]


async def test_a_new_game_retires_the_moves_of_its_own_table_only(store):
    await store.commit([*table("A"), *table("B"), move("A"), move("B", seat=1)])
    await store.commit([*sqlite.retire_moves("A"), move("A", seat=2), *sqlite.retire_moves("A")])
    assert await store.previous_moves("A") == [roll(2)]
    assert (await store.load("A")).entries == []
    assert (await store.load("B")).entries == [roll(1)]


async def test_a_table_that_has_lost_a_move_is_damaged(store):
    await store.commit([*table("A"), move("A", 0), move("A", 2)])
    with pytest.raises(DamagedTable, match="move 1 is missing"):
        await store.load("A")


async def test_a_backup_counts_the_moves_of_each_game_and_none_for_a_deal(store, tmp_path):
    await store.commit([*table("A"), *table("B", "ended"), move("A"), move("B"), move("B", 1)])
    await store.commit([*table("C", "dealing"), move("C")])
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        schema.mark_as_backup(db)
        counts = dict(db.execute("SELECT code, backup_moves FROM tables"))
    assert counts == {"A": 1, "B": 2, "C": 0}


def test_a_backup_migrates_an_older_database_and_keeps_its_damaged_table():
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(f"{schema.MIGRATIONS[0]} PRAGMA user_version = 1;")
        db.execute("INSERT INTO tables VALUES ('A', 'here', 'lobby', 0, x'c1', x'80')")
        schema.mark_as_backup(db)
        assert db.execute("SELECT worth_keeping, backup_moves FROM tables").fetchall() == [(1, 0)]


async def test_closing_waits_for_the_writes_that_are_queued(tmp_path):
    store = Store(tmp_path / "db")
    committed = store.commit(table("A"))
    await store.close()
    assert committed.result() is None
