"""Expiry takes all of an idle table, and nothing of one that is in use."""

import sqlite3
import time
from contextlib import closing

import pytest

from clue_client import Accuse, AddBot, Leave, Rematch, Rig, Roll, Say, Suggest
from tests.live import ENVELOPE, caught_up, move, person, refused


@pytest.fixture
def on_day(monkeypatch):
    """Sets the date, in days from the start of the test."""
    now = time.time
    return lambda day: monkeypatch.setattr(time, "time", lambda: now() + day * 86_400)


async def rows_after_expiry(live):
    await live.server.tables.expire()
    with closing(sqlite3.connect(live.settings.data / "tables.sqlite3")) as db:
        return [
            db.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
            for name in ("tables", "moves", "chat")
        ]


async def test_a_game_is_idle_from_its_last_move_and_goes_with_its_moves_and_chat(live, on_day):
    (ann,) = await live.game(1, bots=1, rig=Rig(first=0, dice=((2, 2),)))
    await ann.send(Say("Back in ten days."))
    on_day(10)
    await move(ann, Roll())
    await live.drop(ann)
    await live.restart()
    on_day(189)
    assert await rows_after_expiry(live) == [1, 1, 1]
    on_day(191)
    assert await rows_after_expiry(live) == [0, 0, 0]


async def test_a_table_never_expires_while_someone_is_at_it(live, on_day):
    await live.open()
    on_day(100)
    assert await rows_after_expiry(live) == [1, 0, 0]


@pytest.mark.parametrize("limit", ["tables_per_address", "tables"])
async def test_a_lobby_that_everyone_has_quit_makes_way_and_no_other_does(live, limit):
    await live.start(limits={limit: 2})
    away, quit = await live.open("Ann"), await live.open("Bob")
    await live.drop(away)
    with refused("limit"):
        await live.open("Cat")
    await quit.send(AddBot("easy"))
    await quit.send(Leave())
    await live.drop(quit)

    await live.open("Cat")
    with refused("no_such_table"):
        await live.join(quit, "Bob")
    with refused("limit"):
        await live.open("Dan")
    await live.join(away, "Ann")


async def test_tables_that_never_expire_do_not_use_up_their_hosts_address(live):
    own = set()
    await live.start(limits={"tables_per_address": 1}, never_expire=lambda: own)
    own.add((await live.open()).invite.rpartition("/")[2])
    await live.open()
    with refused("limit"):
        await live.open()


async def won_by_ann(live):
    (ann,) = await live.game(1, bots=2, rig=Rig(first=0, envelope=ENVELOPE), rules="speed")
    await move(ann, Suggest(*ENVELOPE))
    await ann.send(Accuse(*ENVELOPE))
    return ann


@pytest.mark.parametrize("afterwards", [[], [Rematch()], [Rematch(), Leave()]])
async def test_a_table_with_a_score_is_kept_for_180_days(live, on_day, afterwards):
    ann = await won_by_ann(live)
    for intent in afterwards:
        await ann.send(intent)
    await live.drop(ann)
    await live.restart()
    on_day(179)
    assert (await rows_after_expiry(live))[0] == 1
    on_day(181)
    assert await rows_after_expiry(live) == [0, 0, 0]


@pytest.mark.parametrize("limit", ["tables_per_address", "tables"])
async def test_at_the_limit_the_longest_idle_makes_way_once_past_idle_days(live, on_day, limit):
    await live.start(limits={limit: 2})
    (moved,), (idle,) = [
        await live.game(1, bots=1, rig=Rig(first=0, dice=((2, 2),))) for _ in range(2)
    ]
    on_day(1)
    await move(moved, Roll())
    await live.drop(moved), await live.drop(idle)
    await live.restart()
    on_day(13)
    with refused("limit"):
        await live.open("Cat")
    on_day(16)
    assert (await rows_after_expiry(live))[0] == 2
    await live.open("Cat")
    with refused("no_such_table"):
        await live.join(idle, "Ann")
    await live.join(moved, "Ann")


async def test_a_deserted_lobby_with_no_score_makes_way_before_one_with_a_score(live):
    await live.start(limits={"tables": 2})
    scored = await won_by_ann(live)
    await scored.send(Rematch())
    for table in (scored, await live.open()):
        await table.send(Leave())
        await live.drop(table)
    await live.restart()
    await live.open("Cat")
    ann = await live.join(scored, "Ann")
    await caught_up(ann)
    assert person(ann.view, "Ann").wins == 1
