"""A spoilt table, a full disk or a bug: the players are told the truth, and the log once."""

import asyncio
import logging
import sqlite3
from contextlib import closing

import pytest

from clue_client import Refusal, Rig, Roll, Stay
from clue_client.bots import decide
from clue_protocol.cards import label
from clue_protocol.wire.events import Rolled, Stayed
from clue_protocol.wire.intents import Abandon, EndTurn
from clue_protocol.wire.messages import Chat, Error, Waiting
from clue_server.referee.referee import Referee
from clue_server.tables import timers
from clue_server.tables.broadcast import Broadcast
from tests import live as live_module
from tests.live import caught_up, move, person, play_out, read_up_to, until

ANN_FIRST = Rig(first=0, dice=((2, 2),))
BOT_FIRST = Rig(first=1)


def errors_logged(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


async def spoil(live, statement):
    await live.stop()
    with closing(sqlite3.connect(live.settings.data / "tables.sqlite3")) as db, db:
        assert db.execute(statement).rowcount
    await live.start()


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE tables SET state = substr(state, 1, 40)",
        "UPDATE tables SET state = x'01'",
        "UPDATE tables SET state = CAST(x'ff' AS TEXT)",
        "UPDATE tables SET receipts = 'text'",
        "UPDATE moves SET entry = x'c1' WHERE number = 1",
        "UPDATE moves SET entry = (SELECT entry FROM moves WHERE number = 0)",
        "DELETE FROM moves WHERE number = 0",
    ],
)
async def test_a_spoilt_table_is_named_to_its_players_and_logged_once(live, caplog, statement):
    ann, bob, _ = await live.game(rig=ANN_FIRST)
    await move(ann, Roll())
    await move(ann, Stay())
    await spoil(live, statement)
    for table in (ann, bob):
        with pytest.raises(Refusal, match="This table is damaged"):
            await table.next(Chat)
    (line,) = errors_logged(caplog)
    assert "is damaged" in line and "\n" not in line
    await live.open()


async def test_a_finished_game_that_lacks_its_last_move_is_damaged(live):
    (ann,) = await live.game(1, bots=2, rig=ANN_FIRST)
    await ann.send(Abandon())
    await live.drop(ann)
    await spoil(live, "DELETE FROM moves")
    with pytest.raises(Refusal, match="This table is damaged"):
        await live.join(ann, "Ann")


async def test_a_full_disk_on_a_bots_turn_is_told_once_and_play_goes_on(live, caplog, monkeypatch):
    tries = asyncio.Queue()

    async def think(position):
        tries.put_nowait(position)
        database.execute(f"PRAGMA query_only = {full}")
        return decide(position)

    monkeypatch.setattr(live_module, "think", think)
    monkeypatch.setattr(timers, "_RETRY_SECONDS", 0.01)
    database, full = (await live.start()).context.store._db, True
    ann, bob = await live.game(2, bots=1, rig=Rig(first=2))
    assert "disk" in (await ann.next(Error)).message
    for _ in range(3):
        await tries.get()
    await live.drop(bob)
    bob = await live.join(ann, "Bob")
    assert [m.code for m in await caught_up(bob) if isinstance(m, Error)] == ["storage"]

    full = False
    assert not any(isinstance(message, Error) for message in await read_up_to(ann, Waiting))
    assert len(errors_logged(caplog)) == 1


async def test_a_bot_that_crashes_is_named_and_a_simpler_one_plays_on(live, caplog, monkeypatch):
    async def think(position):
        if position.level == "normal":
            raise KeyError(position.level.upper())
        return decide(position)

    monkeypatch.setattr(live_module, "think", think)
    (ann,) = await live.game(1, bots=1, rig=BOT_FIRST)
    assert (
        f"plays for {label(ann.view.characters[1])} has crashed" in (await ann.next(Error)).message
    )
    (audit,) = await play_out([ann])
    assert audit.ok
    (line,) = errors_logged(caplog)
    assert "KeyError" in line and "NORMAL" not in line


async def test_the_table_is_told_when_no_bot_can_move(live, monkeypatch):
    async def think(position):
        return EndTurn()

    monkeypatch.setattr(live_module, "think", think)
    (ann,) = await live.game(1, bots=1, rig=BOT_FIRST)
    assert "The game is held up" in (await ann.next(Error)).message


@pytest.mark.parametrize(("part", "step"), [(Referee, "apply"), (Broadcast, "tell")])
async def test_a_move_stands_if_a_bug_follows_its_commit(live, monkeypatch, part, step):
    def broken_once(*_):
        monkeypatch.setattr(part, step, mended)
        raise KeyError

    ann, bob, cat = await live.game(rig=ANN_FIRST)
    mended = getattr(part, step)
    monkeypatch.setattr(part, step, broken_once)
    await move(ann, Roll())  # raises if it is refused
    assert "That stands" in (await bob.next(Error)).message
    await move(ann, Stay())
    assert [type(m) for m in await read_up_to(bob, Stayed)].count(Rolled) == 1
    assert all(audit.ok for audit in await play_out([ann, bob, cat]))


async def test_someone_whom_a_bug_keeps_out_is_told_and_counts_as_away(live, monkeypatch):
    ann = await live.open()
    with monkeypatch.context() as broken:
        broken.setattr(Broadcast, "missed", None)
        with pytest.raises(Refusal, match="a bug while seating you"):
            await live.join(ann, "Bob")
    await live.join(ann, "Cat")
    await until(ann, lambda view: person(view, "Cat"))
    assert person(ann.view, "Bob").away
