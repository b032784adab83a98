"""People who are away, slow or gone."""

import asyncio

import pytest

from clue_client import (
    Abandon,
    Bot,
    DealFailed,
    Lobby,
    Pause,
    Prompt,
    Resign,
    Resume,
    Rig,
    Roll,
    Rolled,
    StandIn,
    Start,
    Started,
    Turn,
)
from clue_protocol.wire.events import Played
from clue_protocol.wire.intents import type_of
from clue_server.tables.automatic_moves import AutomaticMoves
from clue_server.tables.table import ServerTable
from tests.live import caught_up, person, play_out, refused, until

FIRST = Rig(seed=5, first=1)


def agents(view, seat):
    return [m.agent for m in view.ended.moves if isinstance(m, Played) and m.seat == seat]


async def gone(live, table, witness):
    await live.drop(table)
    await until(witness, lambda view: person(view, table.name).away)


async def test_the_newer_connection_takes_the_seat_and_the_older_is_told_why(live):
    ann, bob = await live.game(2, rig=FIRST)
    again = await live.join(ann, "Bob")
    with refused("replaced"):
        await until(bob, lambda view: False)
    await caught_up(again)
    assert (again.view.hand, again.view.may.roll) == (bob.view.hand, True)
    assert all(audit.ok for audit in await play_out([ann, again]))


async def test_otherwise_the_table_waits(live):
    ann, bob = await live.game(2, rig=FIRST)
    await gone(live, bob, ann)
    assert not live.server.tables._loaded[ann.invite[-12:]]._automatic_moves.due()


async def test_at_the_owners_word_a_stand_in_plays_until_they_return(live):
    ann, bob = await live.game(2, rig=FIRST)
    with refused("not_allowed"):
        await ann.send(StandIn("Bob"))
    await gone(live, bob, ann)
    await ann.send(StandIn("Bob"))
    await ann.next(Prompt)
    bob = await live.join(ann, "Bob")
    audit, _ = await play_out([bob, ann])
    stood_in = agents(bob.view, 1).count("stand_in")
    assert audit.ok and audit.stand_ins == (0, stood_in)
    assert agents(bob.view, 1)[stood_in:] == ["person"] * (len(agents(bob.view, 1)) - stood_in)
    assert 0 < stood_in < len(agents(bob.view, 1))
    assert f"A stand-in made {stood_in} moves for Bob." in audit.notes


async def test_a_stand_in_can_finish_the_game_for_someone_away_past_the_timer(live):
    ann, bob, cat = await live.lobby(rig=FIRST, turn_seconds=0.05, rules="speed")
    await ann.send(Start())
    await bob.next(Started)
    await live.drop(bob)
    assert all(audit.ok for audit in await play_out([ann, cat]))
    assert set(agents(ann.view, 1)) == {"stand_in"}
    assert not ann.view.out


async def test_someone_who_is_only_slow_is_asked_again_on_their_next_turn(live):
    ann, _ = await live.game(2, rig=FIRST, turn_seconds=0.05)
    await until(ann, lambda view: person(view, "Bob").stand_in)
    assert (await ann.next(Rolled)).seat == 1
    await ann.next(Turn)
    assert not person(ann.view, "Bob").stand_in


async def test_resigning_and_coming_back(live):
    ann, bob = await live.game(2, rig=FIRST)
    await bob.send(Resign())
    await ann.next(Prompt)
    await live.restart()
    await caught_up(bob)
    assert person(bob.view, "Bob").stand_in, "a mended connection is no return"
    await bob.send(Resign(False))
    await until(bob, lambda view: not person(view, "Bob").stand_in)


async def test_a_pause_stops_moves_and_clocks_and_the_prompt_comes_again(live):
    ann, bob = await live.game(2, rig=FIRST, turn_seconds=600)
    prompt = await bob.next(Prompt)
    automatic_moves = live.server.tables._loaded[ann.invite[-12:]]._automatic_moves
    assert automatic_moves.due()
    await ann.send(Pause())
    assert not automatic_moves.due()
    with refused("paused"):
        await bob.send(Roll())
    await ann.send(Resume())
    assert await bob.next(Prompt) == prompt
    await bob.send(Roll())


async def test_an_abandoned_game_is_opened_and_audited(live):
    ann, bob = await live.game(2)
    await ann.send(Abandon())
    audit = await bob.play(Bot())
    assert (audit.verdict, bob.view.ended.winner) == ("fair", None)
    assert "Ann ended the game early." in audit.notes
    assert (await ann.play(Bot())).ok


@pytest.mark.parametrize("commits", [False, True])
async def test_whoever_gives_no_share_is_named_and_the_table_returns_to_the_lobby(
    live, monkeypatch, commits
):
    # Time runs out only when both have sent all that they will, however slow the machine is.
    ann_is_done, mute_is_done, handle = asyncio.Event(), asyncio.Event(), ServerTable.handle

    async def handle_and_tell(table, guest, connection, intent):
        await handle(table, guest, connection, intent)
        if guest == 1 and type_of(intent) == ("open" if commits else "commit"):
            ann_is_done.set()

    async def after(automatic_moves, seconds, decide):
        assert seconds == 7
        await ann_is_done.wait(), await mute_is_done.wait()
        await automatic_moves._submit(decide)

    monkeypatch.setattr(ServerTable, "handle", handle_and_tell)
    monkeypatch.setattr(AutomaticMoves, "_after", after)
    await live.start(limits={"share_seconds": 7})
    ann = await live.open()
    mute = await live.raw(ann, name="Mute")
    await ann.send(Start())
    if commits:
        await mute.next("dealing")
        await mute.send(type="commit", attempt=1, commitment="0" * 64)
        await mute.next("committed")
        await mute.send(type="open", attempt=1, share="1" * 64)
        assert (await mute.next("error"))["code"] == "illegal"
    mute_is_done.set()
    assert (await ann.next(DealFailed)).names == ("Mute",)
    assert (await ann.next(Lobby)).phase == "lobby"


async def test_a_bare_script_may_give_no_share_and_all_are_told(live):
    ann = await live.open()
    await live.raw(ann, name="Bare", share=False)
    await ann.send(Start())
    await ann.next(Started)
    assert not person(ann.view, "Bare").share
    await ann.send(Abandon())
    assert "Bare gave no share of the seed." in (await ann.play(Bot())).notes


async def test_no_clock_runs_while_nobody_is_connected_and_a_restart_gives_a_whole_one(live):
    ann, bob = await live.game(2, rig=FIRST, turn_seconds=600)
    await live.drop(ann), await live.drop(bob)
    await live.restart()
    timers = (await live.server.tables.find(ann.invite[-12:]))._timers._tasks
    assert not timers
    await (await live.join(ann, "Bob")).next(Prompt)
    assert [reason[2] for reason in timers if reason[0] == "clock"] == [600]
