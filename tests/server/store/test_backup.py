"""`clue backup`, and what players are told when one is restored."""

import asyncio
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest

from clue_client import (
    Abandon,
    Audit,
    Configure,
    Move,
    Notice,
    OptionChanges,
    Pause,
    Prompt,
    Rematch,
    Resume,
    Rig,
    Roll,
    Rolled,
    Start,
    Started,
    Stay,
    Stayed,
    Waiting,
)
from clue_client.connection.table import seat_of
from clue_protocol.errors import ClueError
from clue_protocol.fairness.witness import RETOLD
from clue_server.store.backup import back_up
from tests.command import run
from tests.live import caught_up, move, person, play_out, read_up_to, refused

ANN_FIRST = Rig(seed=5, first=0, dice=((2, 2),) * 3)


@pytest.fixture(autouse=True)
def no_jitter(monkeypatch):
    monkeypatch.setattr("clue_client.connection.link.RETRY_BETWEEN", (0.01, 0.01))


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "backups" / "friday"


async def assert_next_game_is_clean(ann, bob):
    await ann.send(Start())
    await ann.next(Started)
    await ann.send(Abandon())
    for table in (ann, bob):
        *before, verdict = await read_up_to(table, Audit)
        assert verdict.ok and not verdict.discarded
        assert not any(isinstance(message, Notice) for message in before)
    return verdict


def assert_void(verdict):
    assert verdict.verdict == "not_verified" and "restored from a backup" in verdict.summary


async def one_roll_further(live, copy, people=2):
    """A game in which Ann has rolled since the backup."""
    tables = await live.game(people, rig=ANN_FIRST)
    back_up(live.settings.data, copy)
    await move(tables[0], Roll())
    for table in tables:
        await table.next(Rolled)
    return tables


async def test_a_backup_of_a_running_server_goes_on_with_the_same_invites(live, copy):
    ann, bob = await live.game(2, rig=ANN_FIRST)
    await move(ann, Roll())
    done = await asyncio.to_thread(run, "backup", copy, "--data", live.settings.data)
    assert "Copied 1 table" in done.stdout and "-wal" in done.stdout
    assert {path.name for path in copy.iterdir()} == {"tables.sqlite3", "referee.pem", "tls.pem"}
    await live.restore(copy)
    assert all(verdict.ok for verdict in await play_out([ann, bob]))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
async def test_a_backup_is_private_and_keeps_the_browsers_seats_with_their_times(live, copy):
    await live.open()
    seats = live.settings.data / "browsers" / "ann"
    seats.mkdir(parents=True)
    for name in ("seat.jsonl", "lock", "seat.1.lock", "seat.part"):
        (seats / name).write_text("token")
        os.utime(seats / name, (1000, 1000))
    os.utime(seats, (2000, 2000))
    copy.mkdir(parents=True)  # an empty folder is not in the way
    back_up(live.settings.data, copy)
    (seat,) = (copy / "browsers" / "ann").iterdir()
    assert (seat.name, seat.read_text()) == ("seat.jsonl", "token")
    assert (seat.stat().st_mtime, seat.parent.stat().st_mtime) == (1000, 2000)
    assert not [path for path in (copy, *copy.rglob("*")) if path.stat().st_mode & 0o077]


async def test_no_backup_is_made_without_the_referees_key(live, copy):
    await live.open()
    (live.settings.data / "referee.pem").unlink()
    with pytest.raises(ClueError, match=r"referee\.pem is missing"):
        back_up(live.settings.data, copy)


async def test_a_backup_replaces_nothing_and_leaves_no_half(live, copy):
    with pytest.raises(ClueError, match=r"no tables\.sqlite3"):
        back_up(copy.parent, copy)
    await live.open()
    back_up(live.settings.data, copy)
    with pytest.raises(ClueError, match="is in the way"):
        back_up(live.settings.data, copy)
    (copy / "tables.sqlite3").write_bytes(b"spoilt" * 999)
    with pytest.raises(ClueError, match="not a database"):
        back_up(copy, copy.with_name("saturday"))
    assert [*copy.parent.iterdir()] == [copy]


async def test_a_backup_from_a_newer_server_is_refused(live, copy):
    await live.open()
    with closing(sqlite3.connect(live.settings.data / "tables.sqlite3")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(ClueError, match="newer clue"):
        back_up(live.settings.data, copy)


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_game_that_had_gone_further_is_void_and_other_games_go_on(live, copy, restarted):
    others = [await live.open("Cat")]
    others.append(await live.join(others[0], "Dan"))
    await others[0].send(Start())
    await others[0].next(Waiting)
    ann, bob = await one_roll_further(live, copy)
    if restarted:
        await live.drop(ann), await live.drop(bob)
    await live.restore(copy)
    await live.restart()  # the mark outlasts the first start
    if restarted:
        ann, bob = await live.join(ann, "Ann"), await live.join(ann, "Bob")
    for table in (ann, bob):
        assert_void(await table.next(Audit))
        assert table.view.lobby.phase == "lobby"

    await live.drop(bob)
    bob = await live.join(ann, "Bob")
    assert not [told for told in await caught_up(bob) if isinstance(told, Audit | Notice)]
    assert "voided another" in (await assert_next_game_is_clean(ann, bob)).notes[-1]
    await ann.send(Rematch())
    assert "voided" not in str((await assert_next_game_is_clean(ann, bob)).notes)
    await others[0].send(Abandon())
    assert (await others[1].next(Audit)).ok


async def test_a_game_that_was_paused_in_the_backup_is_void_like_any_other(live, copy, caplog):
    ann, bob = await live.game(2, rig=ANN_FIRST)
    await ann.send(Pause())
    back_up(live.settings.data, copy)
    await ann.send(Resume())
    await ann.send(Roll())
    await bob.next(Rolled)
    await live.restore(copy)
    for table in (ann, bob):
        assert_void(await table.next(Audit))
    assert "while applying a stored change" not in caplog.text
    await assert_next_game_is_clean(ann, bob)


async def behind_and_ahead(live, copy):
    """After a restore: Ann, who is back and had heard no more, and Bob, who had and is not."""
    ann, bob = await live.game(2, rig=Rig(seed=5, first=1, dice=((2, 2),) * 3))
    back_up(live.settings.data, copy)
    await live.drop(ann)
    await move(bob, Roll())
    await live.drop(bob)
    await live.restore(copy)
    ann = await live.join(ann, "Ann")
    await caught_up(ann)
    assert ann.view.lobby.phase == "playing"
    return ann


async def test_a_player_who_is_back_first_is_told_when_a_later_one_voids_the_game(live, copy):
    ann = await behind_and_ahead(live, copy)
    bob = await live.join(ann, "Bob")
    for table in (ann, bob):
        assert_void(await table.next(Audit))
    await assert_next_game_is_clean(ann, bob)


async def test_nobody_is_seated_at_a_table_that_a_bug_in_their_joining_has_stopped(
    live, copy, monkeypatch
):
    ann = await behind_and_ahead(live, copy)
    monkeypatch.setattr("clue_server.tables.broadcast.Broadcast.tell", Mock(side_effect=KeyError))
    with refused("storage"):
        await live.join(ann, "Bob")


async def test_a_game_in_which_someone_has_moved_since_the_restore_is_not_fair(live, copy):
    ann, bob = await live.game(2, rig=ANN_FIRST)
    await move(ann, Roll())
    back_up(live.settings.data, copy)
    anns_file = seat_of(ann).path
    as_backed_up = anns_file.read_bytes()  # as a browser's would be
    await move(ann, Stay())
    await bob.next(Stayed)
    await live.drop(ann), await live.drop(bob)
    anns_file.write_bytes(as_backed_up)
    await live.restore(copy)
    ann = await live.join(ann, "Ann")
    await ann.next(Prompt)
    await ann.send(Move(ann.view.may.move[0]))
    bob = await live.join(ann, "Bob")
    assert RETOLD in (await bob.next(Notice)).message
    await ann.send(Abandon())
    assert (await bob.next(Audit)).problems == (RETOLD,)


async def test_a_copy_with_no_mark_voids_nothing(live, copy):
    ann, bob = await live.game(2, rig=ANN_FIRST)
    await live.stop()
    shutil.copytree(live.settings.data, copy)
    await live.start()
    await move(ann, Roll())
    await bob.next(Rolled)
    await live.restore(copy)
    assert [verdict.problems for verdict in await play_out([ann, bob])] == [(RETOLD,)] * 2


@pytest.mark.parametrize("comes_back", [True, False])
async def test_bots_wait_a_while_for_every_player(live, copy, comes_back):
    await live.start(limits={"return_seconds": 60 if comes_back else 0.05})
    ann, bob = await live.game(2, bots=1, rig=Rig(seed=5, first=2), bot_seconds=60)
    await ann.send(Pause())
    await ann.send(Configure(OptionChanges(bot_seconds=0)))
    back_up(live.settings.data, copy)
    await live.drop(ann)
    await live.drop(bob)
    await live.restore(copy)
    ann = await live.join(ann, "Ann")
    await ann.send(Resume())
    if comes_back:
        (table,) = live.server.tables.loaded
        assert not [reason for reason in table._timers._tasks if reason[0] == "move"]
        assert not table.referee.game.entries
        await live.join(ann, "Bob")
    assert (await ann.next(Rolled)).seat == 2


async def test_neither_a_watcher_nor_a_stranger_can_void_a_game(live, copy):
    ann, bob = await live.game(2, rig=ANN_FIRST)
    cat = await live.join(ann, "Cat", watch=True)
    back_up(live.settings.data, copy)
    for table in (ann, bob, cat):
        await live.drop(table)
    await live.restore(copy)
    for name, token, code in (
        ("Cat", seat_of(cat).token, "limit"),
        ("Ann", "x" * 16, "name_taken"),
    ):
        raw = await live.raw(ann)
        await raw.send(type="hello", name=name, token=token, heard_attempt=1, heard_events=99)
        assert (await raw.next("error"))["code"] == code
    ann, bob = await live.join(ann, "Ann"), await live.join(ann, "Bob")
    await ann.send(Abandon())
    assert (await bob.next(Audit)).ok


async def test_a_watcher_who_had_heard_more_is_told_what_the_players_are(live, copy):
    ann, bob = await one_roll_further(live, copy)
    cat = await live.join(ann, "Cat", watch=True)
    await cat.next(Rolled)
    await live.drop(ann), await live.drop(bob), await live.drop(cat)
    await live.restore(copy)
    with refused("limit"):
        await live.join(ann, "Cat", watch=True)
    await live.join(ann, "Bob")
    assert_void(await (await live.join(ann, "Cat", watch=True)).next(Audit))


async def test_a_latecomer_is_seated_in_the_lobby_of_a_voided_game(live, copy):
    ann = await behind_and_ahead(live, copy)
    cat = await live.raw(ann, name="Cat", watch=True, wants_seat=True)
    await live.join(ann, "Bob")
    await cat.next("voided")
    assert_void(await ann.next(Audit))
    assert person(ann.view, "Cat")


async def test_a_game_that_had_ended_keeps_its_verdict(live, copy):
    ann, bob = await one_roll_further(live, copy)
    await ann.send(Abandon())
    for table in (ann, bob):
        await table.next(Audit)
    await live.restore(copy)
    for table in (ann, bob):
        assert "verdict stands" in (await table.next(Notice)).message
        assert table.view.audit.ok and table.view.lobby.phase == "lobby"
    await assert_next_game_is_clean(ann, bob)


async def test_a_backup_made_during_the_deal_voids_the_game_that_followed(live, copy):
    ann, bob = await live.lobby(2)
    await live.drop(bob)
    await ann.send(Start())
    back_up(live.settings.data, copy)
    bob = await live.join(ann, "Bob")
    for table in (ann, bob):
        await table.next(Waiting)
    await live.restore(copy)
    for table in (ann, bob):
        assert_void(await table.next(Audit))
    await assert_next_game_is_clean(ann, bob)


async def test_a_story_that_has_grown_as_long_again_is_not_joined_to_the_old_one(live, copy):
    ann, _ = await live.game(2, rig=ANN_FIRST)
    await move(ann, Roll())
    back_up(live.settings.data, copy)
    watcher = await live.join(ann, "Cat", watch=True)
    await move(ann, Stay())
    while watcher.view.turns < 2:
        await anext(watcher)
    hello = watcher._session._hello()
    assert hello.events and hello.digest
    for digest, told_again in ((hello.digest, False), ("0" * 64, True)):
        raw = await live.raw(
            ann,
            name="Dan",
            token="d" * 16,
            watch=True,
            attempt=1,
            events=hello.events,
            digest=digest,
        )
        assert ("started" in [message["type"] for message in raw.read]) == told_again


@pytest.mark.parametrize("restarted", [False, True])
async def test_games_that_a_backup_never_saw_are_named_and_the_next_is_clean(live, copy, restarted):
    ann, bob = await live.lobby(2)
    back_up(live.settings.data, copy)
    for intents in ([Start()], [Abandon(), Rematch(), Start()]):
        for intent in intents:
            await ann.send(intent)
        for table in (ann, bob):
            await table.next(Waiting)
    if restarted:
        await live.drop(bob)
    await live.restore(copy)
    bob = await live.join(ann, "Bob") if restarted else bob
    for table in (ann, bob):
        assert_void(await table.next(Audit))
    await assert_next_game_is_clean(ann, bob)


async def test_a_new_game_never_takes_the_number_of_one_that_was_lost(live, copy):
    (ann,) = await live.lobby(1, bots=1, bot_seconds=60)
    back_up(live.settings.data, copy)
    await live.drop(ann)
    seat_file = seat_of(ann).path
    as_backed_up = seat_file.read_bytes()  # as a browser's would be
    ann, bob = await live.join(ann, "Ann"), await live.join(ann, "Bob")
    await ann.send(Start())
    await bob.next(Waiting)
    await live.drop(ann), await live.drop(bob)
    seat_file.write_bytes(as_backed_up)
    await live.restore(copy)
    ann = await live.join(ann, "Ann")
    await ann.send(Start())
    await ann.next(Waiting)
    bob = await live.join(ann, "Bob", watch=True)
    assert_void(await bob.next(Audit))
    await ann.send(Abandon())
    assert (await bob.next(Audit)).ok
