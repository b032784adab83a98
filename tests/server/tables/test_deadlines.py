"""A slow game's time: its deadlines, and what its table does with nobody there."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from clue_client import (
    Abandon,
    Accuse,
    Audit,
    EndTurn,
    HandOver,
    Notice,
    Pause,
    Rematch,
    Resign,
    Resume,
    Rig,
    Roll,
    Start,
    Stay,
    Suggest,
    Waiting,
)
from clue_protocol.wire.events import Played
from clue_server import clock
from clue_server.limits import Limits
from clue_server.store.backup import back_up
from tests.live import ENVELOPE, KNOWN, caught_up, move, read_up_to

HOUR = 3600
ANN_FIRST = Rig(seed=5, first=0, dice=((2, 2),) * 9)


@pytest.fixture(autouse=True)
def unloads_at_once(monkeypatch):
    monkeypatch.setattr("clue_server.tables.registry._LINGER_SECONDS", 0.001)


class SlowGame:
    """A game with a day for a move, which Ann begins, and a look at what is stored of it."""

    def __init__(self, live):
        self.live = live

    async def deal(self, people=2, bots=0, rig=ANN_FIRST, **options):
        self.tables = await self.live.game(people, bots, rig, move_hours=24, **options)
        self.invite = self.tables[0].invite
        self.code = self.invite[-12:]
        return self.tables

    async def all_leave(self):
        while self.tables:
            await self.live.drop(self.tables.pop())
        await self.unloaded()

    async def unloaded(self):
        registry = self.live.server.tables
        unload, done = registry._unload, asyncio.Event()
        registry._unload = lambda code: (unload(code), done.set())
        if registry.loaded:
            await done.wait()
        del registry._unload

    async def visit(self, name):
        """The client of someone who has come back, and the `waiting` that she was told."""
        self.tables.append(table := await self.live.join(self.invite, name))
        return table, [it for it in await caught_up(table) if isinstance(it, Waiting)][-1]

    async def stored(self):
        return await self.live.server.context.store.load(self.code)

    async def movers(self):
        """Who made the moves so far, and how, without repeats in a row."""
        moves = [(it.by, it.agent) for it in (await self.stored()).entries if type(it) is Played]
        return [it for it, before in zip(moves, [None, *moves], strict=False) if it != before]

    @property
    def hours_left(self):
        [table] = self.live.server.tables.loaded
        return table.referee.seconds_left / HOUR


async def pass_turn(table):
    await move(table, Roll())
    await move(table, Stay())


@pytest.fixture
def slow(live):
    return SlowGame(live)


async def test_a_deadline_runs_with_nobody_there_and_across_a_restart(live, slow):
    await slow.deal()
    await slow.all_leave()
    await live.pass_time(hours=10)
    await live.restart()
    await live.pass_time(hours=7.99)
    assert not live.server.tables.loaded and not (await slow.stored()).state.deadline.warned

    await live.pass_time(hours=0.02)
    assert (await slow.stored()).state.deadline.warned
    await live.restart()
    await live.pass_time(hours=5.98)
    assert not live.server.tables.loaded and await slow.movers() == []

    await live.pass_time(hours=0.02)
    await slow.unloaded()
    assert await slow.movers() == [("Ann", "stand_in")]
    assert [guest.missed_deadlines for guest in (await slow.stored()).state.guests] == [1, 0]
    bob, waiting = await slow.visit("Bob")
    assert waiting == Waiting(1, seconds_left=24 * HOUR)

    await pass_turn(bob)
    await live.pass_time(hours=1)
    assert (await slow.visit("Ann"))[1] == Waiting(0, seconds_left=23 * HOUR)
    assert (await slow.stored()).state.guests[0].missed_deadlines == 0


async def test_a_step_at_the_last_moment_leaves_ten_minutes_and_nothing_else_adds_time(live, slow):
    ann, _ = await slow.deal()
    await live.pass_time(hours=4)
    for resigned in (True, False):  # calling a stand-in off is no way to more time
        await ann.send(Pause())
        await ann.send(Resign(resigned))
    await ann.send(Resume())
    assert slow.hours_left == 20
    await live.pass_time(hours=19.99)
    await move(ann, Roll())
    assert slow.hours_left == pytest.approx(1 / 6)


async def test_a_stand_in_gives_one_late_answer_and_the_asker_has_her_time_again(live, slow):
    ann, bob, _ = await slow.deal(3, rig=KNOWN, rules="speed")
    await live.pass_time(hours=20)
    await move(ann, Suggest("peacock", "dagger", "hall"))
    await live.pass_time(hours=23)
    assert await slow.movers() == [("Ann", "person")]
    await live.pass_time(hours=1)
    assert await slow.movers() == [("Ann", "person"), ("Bob", "stand_in")]
    assert slow.hours_left == 24
    await move(ann, EndTurn())
    await live.at_rest()
    assert slow.hours_left == 24 and (await slow.movers())[-1] == ("Ann", "person")
    while (await bob.next(Waiting)).seat != 0:
        pass
    await bob.send(Suggest("white", "wrench", "study"))
    assert (await slow.stored()).state.guests[1].missed_deadlines == 0


async def test_the_last_player_who_is_not_out_has_the_full_time_for_each_turn(live, slow):
    rig = Rig(seed=5, first=0, dice=ANN_FIRST.dice, envelope=ENVELOPE)
    ann, bob = await slow.deal(rig=rig, accuse_from="anywhere")
    await move(ann, Accuse("plum", "rope", "hall"))
    await live.pass_time(hours=5)
    await move(bob, Roll())
    assert slow.hours_left == 19
    await move(bob, Stay())
    await move(bob, EndTurn())
    assert slow.hours_left == 24


async def test_a_pause_stops_the_time(live, slow):
    ann, _ = await slow.deal()
    await live.pass_time(hours=4)
    await ann.send(Pause())
    await slow.all_leave()
    await live.pass_time(hours=100)
    await live.restart()
    ann, waiting = await slow.visit("Ann")
    assert waiting.seconds_left == 20 * HOUR
    await ann.send(Resume())
    assert (await ann.next(Waiting)).seconds_left == 20 * HOUR
    await live.pass_time(hours=20)
    assert await slow.movers() == [("Ann", "stand_in")]


async def test_only_a_new_player_in_the_awaited_seat_gets_the_full_time(live, slow):
    ann, bob = await slow.deal(rig=Rig(seed=5, first=1, dice=ANN_FIRST.dice))
    await live.drop(bob)
    await live.pass_time(hours=24)
    await pass_turn(ann)
    await live.pass_time(hours=5)
    await live.join(ann, "Zoe", watch=True)
    await ann.send(HandOver("Bob", "Zoe"))
    assert (await slow.stored()).state.named("Zoe").seat == 1 and slow.hours_left == 24


async def test_bots_go_on_with_nobody_there_after_a_restart_in_mid_move(live, slow, monkeypatch):
    thinking = asyncio.Event()

    async def think_for_ever(position):
        thinking.set()
        await asyncio.Event().wait()

    with monkeypatch.context() as patched:
        patched.setattr("tests.live.think", think_for_ever)
        (ann,) = await slow.deal(1, bots=2)
    await pass_turn(ann)
    await thinking.wait()
    await live.drop(ann)
    await live.restart()
    await live.at_rest()
    await slow.unloaded()
    assert [agent for _, agent in await slow.movers()] == ["person", "bot", "bot"]


async def test_a_game_that_everybody_has_left_waits_and_can_then_expire(live, slow):
    await slow.deal()
    await slow.all_leave()
    store, hasty = live.server.context.store, Limits(idle_days=1e-9, kept_days=1e-9)
    for _ in range(4):
        assert await store.expired(hasty) == []
        assert await store.table_to_make_way(hasty, None, but=()) is None
        await live.pass_time(hours=24)
    moves = await slow.movers()
    await live.pass_time(hours=1000)
    assert await slow.movers() == moves and await store.first_due() is None
    assert await store.expired(Limits()) == [] and await store.expired(hasty) == [slow.code]
    assert (await slow.visit("Bob"))[1].seconds_left == 24 * HOUR


async def test_an_ended_game_has_no_deadline_and_is_kept_for_late_readers(live, slow):
    ann, _ = await slow.deal()
    await ann.send(Abandon())
    store = live.server.context.store
    assert (await slow.stored()).state.deadline is None and await store.first_due() is None
    assert await store.expired(Limits(finished_days=1e-9)) == []


async def test_a_damaged_table_holds_up_no_other(live, slow):
    await slow.deal()
    await slow.all_leave()
    await live.stop()
    with closing(sqlite3.connect(live.settings.data / "tables.sqlite3")) as db, db:
        columns = "code, opener, phase, touched, state, receipts, due"
        db.execute(f"INSERT INTO tables ({columns}) VALUES ('X', '', 'playing', 0, 'x', 'x', 0)")
    await live.start()
    live.server.context.clock.skip(24 * HOUR)
    unloaded = asyncio.Event()
    live.server.tables._unload = lambda code: unloaded.set()
    await unloaded.wait()
    assert await slow.movers() == [("Ann", "stand_in")]


async def lose_a_turn_that_bob_heard(live, slow, copy):
    """Restores a backup from before Ann's missed turn, which only Bob has come and seen."""
    await slow.all_leave()
    back_up(live.settings.data, copy)
    await live.pass_time(hours=24)
    await slow.visit("Bob")
    await slow.all_leave()
    await live.restore(copy)


async def test_a_restored_game_has_the_time_that_it_had_at_the_backup(live, slow, tmp_path):
    ann, _ = await slow.deal()
    await live.pass_time(hours=4)
    await move(ann, Roll())
    assert (await ann.next(Waiting)).seconds_left == 20 * HOUR  # a turn's steps share its time
    await slow.all_leave()
    back_up(live.settings.data, tmp_path / "copy")
    await live.pass_time(hours=10)
    await live.restore(tmp_path / "copy")
    ann, waiting = await slow.visit("Ann")
    assert waiting.seconds_left == 20 * HOUR
    await move(ann, Stay())
    for name in ("Bob", "Ann", "Bob"):  # what they hear from now on is no sign of a lost game
        await slow.all_leave()
        assert (await slow.visit(name))[1].seat == 1


async def test_a_late_player_who_heard_more_than_the_backup_voids_the_game(live, slow, tmp_path):
    await slow.deal()
    await lose_a_turn_that_bob_heard(live, slow, tmp_path / "copy")
    ann, _ = await slow.visit("Ann")
    await pass_turn(ann)
    *_, verdict = await read_up_to(await live.join(slow.invite, "Bob"), Audit)
    assert verdict.verdict == "not_verified" and "restored from a backup" in verdict.summary


async def end_and_go_on(ann, steps):
    """Ends the game, and then calls a rematch and deals it, as far as there are steps."""
    await ann.send(Abandon())
    verdict = await ann.next(Audit)
    for intent in [Rematch(), Start()][:steps]:
        await ann.send(intent)
    await ann.settled()
    return verdict


async def said_on_coming(slow, name):
    """The verdicts and warnings that someone is given on a visit."""
    table = await slow.live.join(slow.invite, name)
    told = await caught_up(table)
    await slow.live.drop(table)
    return [it for it in told if isinstance(it, Audit | Notice)]


@pytest.mark.parametrize("steps", [0, 1, 2])
async def test_a_restored_game_that_has_ended_is_void_only_for_whoever_heard_more(
    live, slow, tmp_path, steps
):
    await slow.deal(3)
    await lose_a_turn_that_bob_heard(live, slow, tmp_path / "copy")
    ann, _ = await slow.visit("Ann")
    verdict = await end_and_go_on(ann, steps)

    said = await said_on_coming(slow, "Bob")
    assert said and all("restored from a backup" in it.summary for it in said)
    assert {it.verdict for it in said + await said_on_coming(slow, "Bob")} == {"not_verified"}
    [cats] = await said_on_coming(slow, "Cat")
    assert cats.ok and cats.code == verdict.code
    assert (await slow.stored()).state.phase == ("ended", "lobby", "playing")[steps]


async def test_a_watcher_who_heard_more_of_a_restored_game_can_follow_it(live, slow, tmp_path):
    ann, _ = await slow.deal()
    back_up(live.settings.data, tmp_path / "copy")
    await move(ann, Roll())
    wes = await live.join(ann, "Wes", watch=True)
    await caught_up(wes)
    await live.drop(wes)
    await live.drop(ann), await live.drop(slow.tables[1])
    await live.restore(tmp_path / "copy")
    await live.pass_time(hours=24)
    wes = await live.join(ann, "Wes", watch=True)
    [void] = [it for it in await caught_up(wes) if isinstance(it, Audit | Notice)]
    assert void.verdict == "not_verified" and wes.view.turn == 1
    await live.pass_time(hours=24)
    assert not any(isinstance(it, Notice) for it in await read_up_to(wes, Waiting))


async def test_a_game_that_had_ended_at_the_backup_is_void_for_nobody(live, slow, tmp_path):
    ann, _ = await slow.deal()
    await move(ann, Roll())
    await end_and_go_on(ann, 0)
    await slow.all_leave()
    back_up(live.settings.data, tmp_path / "copy")
    await live.restore(tmp_path / "copy")
    [verdict] = await said_on_coming(slow, "Ann")
    assert verdict.ok


@pytest.mark.parametrize("steps", [1, 2])
async def test_whoever_missed_the_end_or_the_whole_game_is_told_it_once(live, slow, steps):
    ann, bob, cat = await live.lobby(3, rig=ANN_FIRST, move_hours=24)
    slow.invite = ann.invite
    await live.drop(cat)
    await ann.send(Start())
    await bob.next(Waiting)
    await live.drop(bob)
    anns = await end_and_go_on(ann, steps)
    for name in ("Bob", "Cat"):
        [verdict] = await said_on_coming(slow, name)
        assert verdict.ok and verdict.code == anns.code and verdict.record
        assert await said_on_coming(slow, name) == []


def test_the_clock_counts_no_more_than_two_minutes_of_a_sleep(monkeypatch):
    seconds = [500]
    monkeypatch.setattr(clock.time, "monotonic", lambda: seconds[0])
    running = clock.RunningClock(1000)
    for step in (60, 60, 8 * HOUR, 60):
        seconds[0] += step
        running.tick()
    assert running.now() == 1000 + 60 + 60 + 120 + 60


async def test_the_real_clock_runs_out(live, slow, monkeypatch):
    monkeypatch.setattr("clue_server.referee.deadlines._HOUR", 0.005)
    await live.start(clock=clock.RunningClock)
    _, bob = await slow.deal()
    while (await bob.next(Waiting)).seat != 1:
        pass
    assert await live.server.context.store.clock_seconds() >= 24 * 0.005


async def test_the_clock_is_saved_while_nobody_moves_in_case_of_a_crash(live, slow, monkeypatch):
    monkeypatch.setattr("clue_server.tables.waking.TICK_SECONDS", 0.01)
    await slow.deal()
    await live.pass_time(hours=3)
    store, saved = live.server.context.store, asyncio.Event()
    commit = store.commit
    monkeypatch.setattr(store, "commit", lambda writes: (saved.set(), commit(writes))[1])
    await saved.wait()
    await commit([])
    assert await store.clock_seconds() == 3 * HOUR
