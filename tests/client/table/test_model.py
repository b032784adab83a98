"""What the model folds out of a seat's messages."""

import asyncio

from msgspec.structs import replace

from clue_client import (
    Abandon,
    Accuse,
    Audit,
    Chat,
    EndTurn,
    Move,
    Pause,
    Prompt,
    Rematch,
    Resume,
    Roll,
    Say,
    Show,
    Start,
    Stay,
    Suggest,
)
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.review import latest_review
from clue_client.review.ending import Ending
from clue_client.review.replay import Replay
from clue_client.table.situation import situation, title
from clue_client.ui.lines.narration import narrate
from clue_protocol.wire.messages import CaughtUp, Error, Link
from tests.live import ENVELOPE, HANDS, move

SPEED = {"rules": "speed"}


async def test_the_stages_of_a_game_and_a_rematch(known_game):
    ann, _, _ = await known_game()
    model = ann.model
    assert (model.stage, model.ended) == ("game", None)
    assert model.closing_lines == ["The unfinished game is saved."]
    model.send(Abandon())
    audit = (await ann.next(Audit)).message
    assert (model.stage, title(model)) == ("game_over", "Nobody won. - Clue")
    assert Ending(model.view, model.ended).last_move == ["Ann ended the game."]
    assert model.closing_lines[:2] == [audit.headline, f"Game code: {audit.code}"]
    assert sum(update.new_stage for update in ann.updates) == 3
    model.send(Rematch())
    await ann.until(lambda: model.stage == "lobby")
    assert model.ended is None


async def test_a_review_keeps_to_its_game_if_the_next_is_dealt_meanwhile(known_game):
    ann, _, _ = await known_game()
    ann.model.send(Abandon())
    await ann.next(Audit)
    view = ann.model.view
    ending, dealt_again = Ending(view, view.ended), replace(view.started, you=4)
    reviews = asyncio.gather(ending.review(lambda: None), latest_review(Dispatcher(ann.model)))
    await asyncio.sleep(0)  # until each waits for its thread
    view.apply(dealt_again)
    _, (_, seat_when_typed) = await reviews
    assert [*ending.analysis.studies] == [seat_when_typed] == [0]


async def test_a_second_press_before_the_answer_is_dropped_and_not_refused(known_game):
    ann, _, _ = await known_game()
    ann.model.send(Abandon())
    await ann.next(Audit)
    for intent, stage in ((Rematch(), "lobby"), (Start(), "game")):
        ann.model.send(intent)
        ann.model.send(intent)
        await ann.until(lambda stage=stage: ann.model.stage == stage)
    ann.model.send(Start())  # this one is late, and is answered after the others
    await ann.next(Error)
    ann.model.send(Say("Done"))
    await ann.next(Chat)
    refusals = [update.refusal for update in ann.updates if update.refusal]
    assert refusals == ["You cannot start now: the game has started."]


async def test_only_a_keyboard_is_told_that_it_may_stay_in_a_room(known_game):
    ann, bob, cat = await known_game(first=1)
    for step in (Roll(), Move("dining_room"), Suggest("scarlett", "rope")):
        await move(bob, step)
    for player, step in ((cat, Show("rope")), (bob, EndTurn()), (cat, Roll()), (cat, Stay())):
        await move(player, step)
    await ann.until(lambda: ann.model.may.roll)
    ann.model.send(Roll())
    await ann.until(lambda: ann.model.walk)
    assert situation(ann.model).more == "Or stay, and suggest in the Dining Room."
    ann.model.controls = "taps"
    assert situation(ann.model).more == ""


async def test_an_answered_prompt_is_not_on_offer_unless_the_answer_is_refused(known_game):
    ann, _, _ = await known_game()
    model, prompt = ann.model, (await ann.next(Prompt)).message
    model.send(Stay())
    assert model.prompt is None
    assert "roll the dice first" in (await ann.next(Error)).refusal
    assert model.prompt is prompt
    model.send(Roll())
    await ann.table.settled()
    assert (model.view.prompt, model.prompt) == (prompt, None)


async def test_a_refused_line_of_chat_does_not_bring_an_answered_prompt_back(known_game):
    ann, _, _ = await known_game()
    await ann.next(Prompt)
    ann.model.send(Say("x" * 3000))
    ann.model.send(Roll())
    await ann.next(Error)
    assert not ann.model.may.roll


async def test_the_bell_rings_once_a_turn(known_game):
    ann, _, _ = await known_game()
    first = await ann.next(Prompt)
    assert title(ann.model) == "(!) Your turn - Clue"
    ann.model.send(Roll())
    second = await ann.next(Prompt)
    assert [(one.asks, one.bell) for one in (first, second)] == [(True, True), (True, False)]


async def test_someone_who_comes_back_is_asked_once_quietly_and_sees_the_clock(live, reader):
    table, _ = await live.game(2, turn_seconds=3600)
    back = reader(await live.join(table, table.view.names[table.view.waiting]))
    await back.next(CaughtUp)
    assert [(type(u.message), u.bell) for u in back.updates if u.asks] == [(CaughtUp, False)]
    assert back.model.may.roll and 3000 < back.model.clock.seconds_left <= 3600


async def test_a_pause_takes_the_prompt_and_its_clock_away(known_game):
    ann, _, _ = await known_game(options={"turn_seconds": 3600})
    model = ann.model
    await ann.next(Prompt)
    assert 3500 < model.clock.seconds_left <= 3600
    model.send(Pause())
    await ann.until(lambda: model.view.lobby.paused)
    assert (model.prompt, model.clock.seconds_left, situation(model).remedy) == (None, 0, "resume")
    model.send(Resume())
    await ann.next(Prompt)
    assert situation(model).text.startswith("Your turn, Scarlett. Roll the dice. (until ")


async def test_an_outage_shows_until_it_is_over_and_an_answer_outlasts_it(known_game, live):
    ann, _, _ = await known_game()
    model = ann.model
    await ann.next(Prompt)
    await live.stop()
    lost = (await ann.next(Link)).message
    assert situation(model)[:2] == ("alarm", lost.message)
    model.send(Roll())
    await live.start()
    assert (await ann.next(Prompt)).message.may.stay
    assert model.outage is None


async def test_a_move_that_is_refused_after_an_outage_is_asked_for_again(known_game, live):
    ann, _, _ = await known_game()
    await ann.next(Prompt)
    await live.stop()
    ann.model.send(Say("first in the queue"))
    ann.model.send(Stay())
    await live.start()
    assert (await ann.next(Prompt)).asks and ann.model.may.roll


async def test_only_what_others_say_is_unread(live, reader):
    table, bob = await live.lobby(2)
    await bob.send(Say("before"))
    cat = reader(await live.join(table, "Cat"))
    await cat.table.send(Say("mine"))
    await bob.send(Say("after"))
    while (await cat.next(Chat)).message.text != "after":
        pass
    assert [line.text for line in cat.model.chat.lines if line.name] == ["before", "mine", "after"]
    assert cat.model.chat.unread == 2


async def test_the_story_the_notes_and_the_narration_follow_a_suggestion(known_game):
    ann, bob, _ = await known_game(options=SPEED)
    model = ann.model
    asked = await ann.next(Prompt)
    assert next(narrate(model, asked)).startswith("You can: suggest SUSPECT WEAPON ROOM")
    model.send(Suggest("plum", "dagger", "hall"))
    await move(bob, Show("plum"))
    await ann.next(Prompt)
    last = model.story.in_brief()[-1]
    assert (last.number, last.text) == (1, "You suggested Plum, Dagger, Hall. Bob showed Plum.")
    gists = [model.sheet.gist(card)[1] for card in ("plum", "mustard", "white")]
    assert gists == ["Bob", "yours", "?"]


async def test_the_ending_is_reviewed_and_can_be_replayed(known_game):
    ann, _, _ = await known_game(options=SPEED)
    for step in (Suggest(*ENVELOPE), Accuse(*ENVELOPE)):
        await ann.next(Prompt)
        ann.model.send(step)
    audit = (await ann.next(Audit)).message
    ending = Ending(ann.model.view, ann.model.ended)
    await ending.review(lambda: None)
    assert ending.headline == "You won!"
    assert [ending.could_know(seat) for seat in range(2)] == ["turn 1", "not yet"]
    replay = Replay(ending.events, audit, 1, lambda counting: counting.close())
    assert (replay.caption, replay.hands_face_up) == ("Turn 1 of 1, as Bob saw it.", ())
    replay.change_eyes(-2)
    assert [*map(set, replay.hands_face_up)] == [*map(set, HANDS)]


async def test_skipping_to_the_end_leaves_the_pace_as_it_was(live, reader):
    [table] = await live.lobby(1, 2, bot_seconds=3600, rules="speed")
    ann = reader(table)
    await table.send(Start())
    await ann.until(lambda: ann.model.stage == "game")
    ann.model.skip_to_the_end()
    assert situation(ann.model).text == "Skipping to the end…"
    await ann.next(Audit)
    assert table.view.lobby.options.bot_seconds == 3600 and not ann.model.is_skipping
    assert not any(update.asks for update in ann.updates)
