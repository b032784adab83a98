"""What the table model keeps for someone who looked away."""

import re

from clue_client import EndTurn, Resign, Roll, Say, Start, Suggest, WantSeat
from clue_client.actions.ways_in import seat_transfer
from clue_client.connection.table import join_table, seat_of
from clue_client.storage.profile import Profile
from clue_client.table.alerts import Alert
from clue_client.table.recap import recap
from clue_client.text.turns import last_round, story
from clue_protocol.cards import ROOMS, the
from clue_protocol.wire.events import Shown
from clue_protocol.wire.messages import CaughtUp, Chat, Prompt
from tests.live import ENVELOPE, HANDS, move, until


async def test_old_news_waits_while_the_table_waits_for_you(known_game):
    ann, _, _ = await known_game()
    alerts = ann.model.alerts
    old, warning = Alert("Clue card", []), Alert("Fairness warning", [], urgent=True)
    alerts.pending += [old, warning]
    assert alerts.due == [warning]
    ann.model.view.waiting = 1
    assert alerts.due == [old, warning]


async def test_a_prompt_is_known_to_follow_a_team_mates_move(live, reader):
    tables = await live.lobby(4, teams=True)
    readers = [*map(reader, tables)]
    await tables[0].send(Start())
    for one in readers:
        await one.until(lambda one=one: one.model.view.waiting is not None)
    mover, mate = (it for it in readers if it.model.view.you == it.model.view.waiting)
    for one in (mover, mate):
        await one.next(Prompt)
        assert not one.model.follows_team_mate
    mover.model.send(Roll())
    for one in (mover, mate):
        await one.next(Prompt)
    assert mate.model.follows_team_mate and not mover.model.follows_team_mate


async def test_marks_made_after_the_seat_code_move_with_the_seat(known_game):
    ann, _, _ = await known_game()
    ann.model.notepad.mark("rope", 1, "?")
    transfer = seat_transfer(ann.model.joined)
    ann.model.send(transfer.intent)
    ann.model.notepad.mark("rope", 1, "")
    ann.model.notepad.mark("hall", 2, "✓")
    await ann.table.settled()
    async with join_table(Profile.in_memory(), f"{ann.table.invite}/{transfer.code}", "") as moved:
        assert seat_of(moved).marks(1).cells == (("hall", 2, "✓"),)


async def test_someone_who_got_a_seat_code_and_then_watches_can_mark_their_sheet(live, reader):
    ann, bob = map(reader, await live.lobby(2, bots=1))
    bob.model.send(seat_transfer(bob.model.joined).intent)
    await bob.table.send(WantSeat(False))
    await ann.table.send(Start())
    await bob.until(lambda: bob.model.stage == "game")
    bob.model.notepad.mark("rope", 1, "?")
    bob.model.send(Say("Done"))
    await bob.next(Chat)
    assert not any(update.refusal for update in bob.updates)


async def test_your_story_says_which_moves_a_stand_in_made(live, known_game, reader):
    ann, bob, _ = await known_game(options={"bot_seconds": 0})
    await ann.table.send(Roll())
    await ann.table.send(Resign())
    await ann.until(lambda: ann.model.view.turn != 0 or ann.model.view.suggestions)
    again = reader(await live.join(ann.table, "Ann"))
    await again.next(CaughtUp)
    for model in (ann.model, again.model):
        told = " ".join(paragraph.text for paragraph in model.story.paragraphs)
        assert re.search(r"\(6 and 6\)\. You [^.]+\. \(By your stand-in\.\)", told)
        assert "(By your stand-in.)" in story(model.view)[0]
    await until(bob, lambda view: view.turns > 1 or view.suggestions)
    assert not bob.view.stood_in


async def test_every_short_summary_says_that_a_stand_in_showed_your_card(known_game):
    ann, _, cat = await known_game(first=2, options={"rules": "speed"})
    model, room = ann.model, next(card for card in HANDS[0] if card in ROOMS)
    await ann.table.send(Resign())
    await move(cat, Suggest(*ENVELOPE[:2], room))
    await ann.next(Shown)
    await ann.table.send(Resign(False))
    await move(cat, EndTurn())
    await ann.until(lambda: model.may.suggest)
    [brief] = (it.text for it in model.story.in_brief() if it.number)
    for text in (brief, recap(model).lines[0].text, *story(model.view), *last_round(model.view)):
        assert text.endswith("(By your stand-in.)") and text.count("stand-in") == 1
        assert f"You showed {the(room)}." in text
