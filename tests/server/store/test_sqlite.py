"""Nothing is lost: restarts, a full disk, and old tables."""

import asyncio
import gc
import itertools
import logging
import sqlite3
import sys
import time
import weakref

import msgpack
import pytest

from clue_client import (
    Abandon,
    AddBot,
    Bot,
    ClueError,
    Configure,
    Link,
    OptionChanges,
    Pick,
    Refusal,
    Rig,
    Roll,
    Say,
    Start,
)
from clue_client.connection.table import seat_of
from clue_protocol.hashes import seed_of
from clue_server.data_folder import DamagedData
from clue_server.server import serving
from clue_server.store import sqlite
from tests.live import caught_up, move, play_out, think


async def test_a_lobby_survives_a_restart_and_its_invite_still_works(live):
    ann, bob = await live.lobby(2, bots=1, clue_cards=True)
    await bob.send(Pick("plum"))
    await live.restart()
    cat = await live.join(ann.invite, "Cat")
    await caught_up(cat)
    lobby = cat.view.lobby
    assert [chair.name for chair in lobby.seats] == ["Ann", "Bob", "Bot 1", "Cat"]
    assert (lobby.seats[1].character, lobby.options.clue_cards) == ("plum", True)


async def test_a_game_with_bots_goes_on_and_the_client_says_what_is_happening(live):
    (ann,) = await live.game(1, bots=2, rig=Rig(first=0))
    await move(ann, Roll())
    await live.restart()
    links = [m.connected for m in await caught_up(ann) if isinstance(m, Link)]
    assert links == [False, True]
    assert (await ann.play(Bot())).ok


async def test_two_servers_cannot_share_a_folder(live):
    await live.start()
    with pytest.raises(ClueError, match="Another server is using"):
        async with serving(live.settings, think):
            pass


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
async def test_only_their_owner_can_read_the_files_and_no_token_is_in_them(live, clue_home):
    ann, _ = await live.game(2)
    files = [*live.settings.data.iterdir(), *(clue_home / "seats").iterdir()]
    assert {"tables.sqlite3-wal", "tls.pem", "referee.pem"} < {path.name for path in files}
    assert not [path for path in (live.settings.data, *files) if path.stat().st_mode & 0o077]
    stored = b"".join(path.read_bytes() for path in live.settings.data.iterdir())
    assert b"Ann" in stored and seat_of(ann).token.encode() not in stored


async def test_no_log_level_prints_a_secret(live, caplog):
    caplog.set_level(logging.DEBUG)
    tables = await live.game(2)
    await play_out(tables)
    view = tables[0].view
    seed = seed_of(view.started.terms, view.ended.shares).hex()
    secrets = [*view.hand, *view.envelope, seed, seat_of(tables[0]).token, tables[0].invite[-12:]]
    logged = caplog.text.replace(str(live.settings.data), "")
    assert "playing" in logged
    assert not [secret for secret in (*secrets, *view.ended.shares) if secret in logged]


async def test_a_full_disk_refuses_clearly_and_corrupts_nothing(live):
    ann, bob = await live.game(2)
    db = live.server.context.store._db
    db.execute("PRAGMA max_page_count = 1")  # SQLite's own disk-full error, at the size it has now
    with pytest.raises(Refusal, match="disk is full"):
        for _ in range(90):
            await ann.send(Say("x" * 500))
    db.execute("PRAGMA max_page_count = 1000000")
    assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    assert all(audit.ok for audit in await play_out([ann, bob]))


async def test_each_write_fails_in_turn_and_changes_nothing(live, monkeypatch):
    """Every statement of every commit, from the opening to the end, fails once."""
    await live.start()
    monkeypatch.setattr("clue_server.tables.timers._RETRY_SECONDS", 0)
    monkeypatch.setattr("clue_client.connection.autoplay.RETRY_SECONDS", 0)
    monkeypatch.setattr("clue_client.connection.session.RETRY_SECONDS", 0)
    real, failures, failed = live.server.context.store, itertools.count(), []
    write = real._write

    def failing(writes):
        nonlocal failures
        at = next(failures)
        if at > len(writes):
            failures = itertools.count()
            return write(writes)
        failed.append(writes[min(at, len(writes) - 1)][0].split(" WHERE")[0])
        return write([*writes[:at], ("INSERT INTO nowhere VALUES (1)", ()), *writes[at:]])

    async def insist(attempt):
        while True:
            try:
                return await attempt()
            except Refusal as refusal:
                assert refusal.code == "storage"

    real._write = failing
    ann = await insist(live.open)
    bob = await insist(lambda: live.join(ann, "Bob"))
    options = Configure(OptionChanges(rules="speed", bot_seconds=0))
    for intent in (options, AddBot(), Say("hello"), Start()):
        await insist(lambda intent=intent: ann.send(intent))
    audits = await play_out([ann, bob])
    assert [audit.verdict for audit in audits] == ["fair", "fair"]
    assert len(set(failed)) == 7, "every kind of write that a game makes"

    await live.restart()
    again = await live.join(ann, "Ann")
    assert (await again.play(Bot())).code == audits[0].code
    assert [chair.name for chair in again.view.lobby.seats] == ["Ann", "Bob", "Bot 1"]


@pytest.mark.parametrize(
    ("days", "left"), [(1.9, ["idle", "over"]), (2.1, ["idle"]), (13.9, ["idle"]), (14.1, [])]
)
async def test_finished_and_idle_tables_expire(live, monkeypatch, days, left):
    idle, over = await live.open(), (await live.game(1, bots=1))[0]
    await over.send(Abandon())
    await live.drop(idle), await live.drop(over)
    await live.restart()
    later = time.time() + days * 86_400
    monkeypatch.setattr(sqlite.time, "time", lambda: later)
    await live.server.tables.expire()
    kept = {"idle": idle.invite[-12:], "over": over.invite[-12:]}
    assert [name for name, code in kept.items() if await live.server.tables.find(code)] == left


async def test_a_newer_or_damaged_database_is_refused_and_left_alone(live):
    await live.start()
    await live.stop()
    path = live.settings.data / "tables.sqlite3"
    db = sqlite3.connect(path)
    db.execute("PRAGMA user_version = 99")
    db.close()
    with pytest.raises(ClueError, match="newer clue"):
        await live.start()
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(DamagedData, match="not a database"):
        await live.start()
    assert path.read_bytes() == b"not a database" * 100


@pytest.mark.parametrize("newer", ["rules", "option"])
async def test_a_table_that_a_newer_server_stored_is_refused(live, newer):
    (ann,) = await live.game(1, bots=1)
    await live.drop(ann)
    await live.stop()
    db = sqlite3.connect(live.settings.data / "tables.sqlite3", isolation_level=None)
    state = msgpack.unpackb(db.execute("SELECT state FROM tables").fetchone()[0])
    if newer == "rules":
        state["game"]["terms"]["rules_version"] = 99
    else:
        state["options"]["weather"] = "fog"
    db.execute("UPDATE tables SET state = ?", [msgpack.packb(state)])
    db.close()
    await live.start()
    with pytest.raises(Refusal, match="needs a newer server"):
        await live.join(ann, "Ann")


async def test_only_so_many_finished_tables_are_kept(live):
    await live.start(limits={"tables": 2})
    codes = []
    for _ in range(3):
        (ann,) = await live.game(1, bots=1)
        await ann.send(Abandon())
        await live.drop(ann)
        codes.append(ann.invite[-12:])
    await live.restart()
    await live.server.tables.expire()
    assert [bool(await live.server.tables.find(code)) for code in codes] == [False, True, True]


async def test_nothing_of_a_table_stays_in_memory_once_its_guests_have_gone(live, monkeypatch):
    monkeypatch.setattr("clue_server.tables.registry._LINGER_SECONDS", 0)
    (ann,) = await live.game(1, bots=2, rules="speed")
    tables, unloaded = live.server.tables, asyncio.Event()
    table = tables._loaded[ann.invite[-12:]]
    parts = [weakref.ref(part) for part in (table, table.referee.game, table._here[1])]
    unload = tables._unload
    tables._unload = lambda code: (unload(code), unloaded.set())
    del table
    await ann.play(Bot())
    await live.drop(ann)
    await unloaded.wait()
    await live.open()  # by now the old connection has closed too
    gc.collect()
    assert [part() for part in parts] == [None] * 3
