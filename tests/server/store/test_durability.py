"""What is acknowledged is on the disk, and what is not on the disk has not happened."""

import asyncio
import sqlite3

import pytest

from clue_client import Chat, Rig, RigGame, Say, Start
from clue_server.referee import chat
from clue_server.store.backup import back_up
from clue_server.store.group_commit import GroupCommit
from tests.flushes import Flushes

BOB = {"name": "Bob", "token": "t" * 32, "share": False}


@pytest.fixture
async def database(live, monkeypatch):
    """The running server's own connection: most of SQLite's settings belong to one."""
    opened, connect = [], sqlite3.connect

    def recording(*arguments, **keywords):
        opened.append(connect(*arguments, **keywords))
        return opened[-1]

    monkeypatch.setattr(sqlite3, "connect", recording)
    await live.open()
    return opened[-1]


async def test_sqlite_flushes_its_log_at_every_commit(database):
    full = 2
    assert database.execute("PRAGMA synchronous").fetchone() == (full,)
    assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


async def test_the_servers_keys_would_survive_a_power_cut(live, monkeypatch):
    flushes = Flushes(monkeypatch)
    await live.start()
    for name in ("referee.pem", "tls.pem"):
        path = live.settings.data / name
        assert flushes.surviving(path) == path.read_bytes()


async def test_a_backups_keys_would_survive_a_power_cut(live, monkeypatch, tmp_path):
    await live.start()
    flushes = Flushes(monkeypatch)
    back_up(live.settings.data, tmp_path / "copy")
    path = tmp_path / "copy" / "referee.pem"
    assert flushes.surviving(path) == path.read_bytes()


async def test_a_move_that_is_sent_again_after_a_restart_counts_once(live):
    ann = await live.open()
    bob = await live.raw(ann, **BOB)
    await ann.send(RigGame(Rig(first=1, dice=((2, 2),))))
    await ann.send(Start())
    await bob.next("prompt")
    await bob.send(type="roll", n=7)
    await bob.next("ack")
    await live.restart()

    bob = await live.raw(ann, **BOB)
    assert bob.read[0]["n"] == 7
    bob.read.clear()
    await bob.send(type="roll", n=7)
    await bob.send(type="stay", n=8)
    await bob.next("stayed")
    answers = [m for m in bob.read if m["type"] in ("ack", "error", "rolled")]
    assert answers == [{"type": "ack", "n": 7}]


async def test_what_was_not_stored_is_told_to_nobody_and_can_be_sent_again(live, database):
    ann = await live.open()
    bob = await live.raw(ann, **BOB)
    database.execute("PRAGMA query_only = ON")
    await bob.send(type="chat", text="lost", n=1)
    assert (await bob.next("error"))["code"] == "storage"
    database.execute("PRAGMA query_only = OFF")
    await bob.send(type="chat", text="again", n=1)
    await bob.send(type="chat", text="next", n=2)
    assert (await ann.next(Chat)).text == "again"


async def test_a_commit_that_fails_fails_for_every_table_in_it():
    async def write(writes):
        raise OSError

    group = GroupCommit(write)
    commits = [group.commit([("", ())]) for _ in range(3)]
    results = await asyncio.gather(*commits, return_exceptions=True)
    assert [type(result) for result in results] == [OSError] * 3


async def test_a_talkative_table_loses_its_own_oldest_chat_and_no_other_tables(live, monkeypatch):
    monkeypatch.setattr(chat, "KEPT", 2)
    quiet, talkative = await live.open(), await live.open()
    await quiet.send(Say("hello"))
    for text in ("one", "two", "three"):
        await talkative.send(Say(text))
    await live.restart()
    for table, kept in ((quiet, ["hello"]), (talkative, ["two", "three"])):
        bob = await live.raw(table, **BOB)
        assert [m["text"] for m in bob.read if m["type"] == "chat"] == kept
