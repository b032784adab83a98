"""A stand-in gives a player's answers, at her request, over real sockets."""

import time

from clue_client import (
    Abandon,
    AnswerForMe,
    Audit,
    Configure,
    EndTurn,
    OptionChanges,
    Prompt,
    Rematch,
    Rig,
    Show,
    Shown,
    Start,
    Suggest,
    Waiting,
)
from clue_client.table.situation import waiting_for
from clue_protocol.wire.events import Played
from tests.live import KNOWN, move, person, play_out, read_up_to, until

ASKS_BOB = Suggest("plum", "dagger", "hall")  # he has all three


async def test_a_whole_game_with_clue_cards_asks_her_only_in_her_own_turns(live):
    tables = await live.lobby(rig=Rig(seed=3, dice=((1, 6),) * 30), clue_cards=True)
    ann, bob, _ = tables
    await bob.send(AnswerForMe())
    await ann.send(Start())
    audits = await play_out(tables)
    assert person(ann.view, "Bob").answered_for and ann.view.started.rules_version == 1
    his = [move for move in ann.view.ended.moves if isinstance(move, Played) and move.seat == 1]
    by_stand_in = {type(move.intent).__name__ for move in his if move.agent == "stand_in"}
    assert by_stand_in == {"Show", "Choose"}
    assert not any(isinstance(move.intent, Show) for move in his if move.agent == "person")
    for audit in audits:
        assert audit.ok and audit.stand_ins == (0, 0, 0)
        assert not any("stand-in" in note for note in audit.notes)


async def test_it_shows_what_was_seen_before_after_the_pause_and_sends_no_prompt(live):
    ann, bob, cat = await live.game(rig=KNOWN, rules="speed", bot_seconds=0.1)
    for asker, cards in ((ann, ("white", "wrench", "hall")), (bob, None), (cat, None)):
        await move(asker, Suggest(*cards or ("white", "wrench", "study")))
        if cards:
            await move(bob, Show("hall"))
            await bob.send(AnswerForMe())
        await move(asker, EndTurn())
    await until(bob, lambda view: view.turns == 4)
    began = time.monotonic()
    await move(ann, ASKS_BOB)
    told = await read_up_to(bob, Shown)
    assert time.monotonic() - began >= 0.1
    assert told[-1].card == "hall" and bob.view.suggestions[-1].by_stand_in
    assert not any(isinstance(message, Prompt) for message in told)


async def test_turning_it_on_takes_the_question_away_and_off_brings_it_back(live):
    ann, bob, _ = await live.game(rig=KNOWN, rules="speed", bot_seconds=10)
    await move(ann, ASKS_BOB)
    prompt = await bob.next(Prompt)
    await bob.send(AnswerForMe())
    await bob.next(Waiting)
    await live.drop(bob)
    await until(ann, lambda view: person(view, "Bob").away)
    assert waiting_for(1, ann.view, ann.view.lobby).text == "Waiting for Bob to show a card."
    bob = await live.join(ann, "Bob")
    await bob.next(Waiting)
    await bob.expect_no(Prompt, 0.01)
    await bob.send(AnswerForMe(False))
    assert await bob.next(Prompt) == prompt


async def test_it_holds_for_someone_who_is_told_the_end_after_a_restart_and_a_new_deal(live):
    ann, bob, cat = await live.game(rig=KNOWN, rules="speed")
    await bob.send(AnswerForMe())
    await live.drop(bob)
    await move(ann, ASKS_BOB)
    await ann.next(Shown)
    await live.restart()
    await ann.send(Abandon())
    assert (await cat.next(Audit)).stand_ins == (0, 0, 0)
    await ann.send(Rematch())
    await ann.send(Configure(OptionChanges(move_hours=24)))
    await cat.settled()
    await ann.send(Start())
    await until(ann, lambda view: view.started.attempt == 2)
    audit = await (await live.join(ann, "Bob")).next(Audit)
    assert audit.ok and audit.stand_ins == (0, 0, 0)


async def test_a_referee_that_answers_for_someone_who_turned_it_off_is_remarked(live, monkeypatch):
    ann, bob, _ = await live.game(rig=KNOWN, rules="speed")
    await bob.send(AnswerForMe())
    await bob.send(AnswerForMe(False))
    monkeypatch.setattr("clue_server.referee.state.State.answers_for", lambda *_: True)
    await move(ann, ASKS_BOB)
    await ann.next(Shown)
    await ann.send(Abandon())
    audit = await bob.next(Audit)
    assert audit.stand_ins == (0, 1, 0) and "This device has no note" in " ".join(audit.notes)
