"""A visit to a slow table: what it opens with, and how it ends."""

import re

import pytest

from clue_client import (
    Abandon,
    Accuse,
    AnswerForMe,
    CaughtUp,
    Configure,
    EndTurn,
    Lobby,
    OptionChanges,
    Prompt,
    Rematch,
    Say,
    Show,
    Start,
    Started,
    Suggest,
)
from clue_client.actions.leaving import leaving
from clue_client.table.recap import recap
from clue_client.table.situation import situation
from clue_client.ui.lines.narration import Narrator, narrate
from tests.live import KNOWN, move


async def test_a_visit_opens_with_what_has_happened_since_the_last(live, known_game, reader):
    ann, bob, cat = await known_game(first=1, options={"rules": "speed", "move_hours": 24})
    await move(bob, Suggest("green", "dagger", "hall"))
    await move(cat, Show("green"))
    await move(bob, EndTurn())
    await ann.until(lambda: ann.model.view.turn == 2)
    assert leaving(ann.model).question == "Leave for now? Your seat is kept."
    await live.drop(ann.table)
    await move(cat, Suggest("white", "revolver", "hall"))
    await cat.send(Say("Still there?"))
    await live.restart()

    ann = reader(await live.join(ann.table, "Ann"))
    arrival = await ann.next(CaughtUp)
    assert not ann.model.prompt and ann.model.chat.unread == 1
    assert [*narrate(ann.model, arrival)][:2] == [
        "Since your last visit: Cat asked White, Revolver, Hall.",
        "1 line of chat, above, came while you were away.",
    ]
    await live.drop(ann.table)
    ann = reader(await live.join(ann.table, "Ann"))
    await ann.next(CaughtUp)
    assert recap(ann.model) is None and not ann.model.chat.unread


async def test_the_accusation_that_won_is_not_recapped_as_wrong(live, known_game, reader):
    ann, bob, cat = await known_game(first=1, options={"rules": "speed", "move_hours": 24})
    await live.drop(ann.table)
    await move(bob, Suggest("green", "dagger", "hall"))
    await move(cat, Show("green"))
    await move(bob, Accuse(*KNOWN.envelope))

    ann = reader(await live.join(ann.table, "Ann"))
    arrival = await ann.next(CaughtUp)
    told = " ".join(narrate(ann.model, arrival))
    assert "Bob accused" in told and "Right!" in told and "wrong" not in told


async def test_a_missed_turn_is_told_with_what_the_stand_in_asked(live, known_game, reader):
    ann, bob, cat = await known_game(options={"rules": "speed", "move_hours": 24})
    for table in (bob, cat):
        await table.send(AnswerForMe())
    await live.drop(ann.table)
    await live.pass_time(hours=25)
    await live.at_rest()
    ann = reader(await live.join(ann.table, "Ann"))
    await ann.next(CaughtUp)
    missed, asked = recap(ann.model).lines
    assert missed.text == "A stand-in played your turn."
    assert asked.text.startswith("You asked ") and "(By your stand-in.)" in asked.text
    assert situation(ann.model).text.startswith("Bob's turn. (until ")


async def lines_up_to(it, narrator, kind):
    lines = []
    while True:
        lines += narrator.tell(update := await it.next(object))
        if isinstance(update.message, kind):
            return lines


async def test_line_mode_lands_on_the_recap_and_says_the_deadline_once(live, known_game, reader):
    ann, bob, cat = await known_game(first=1, options={"rules": "speed", "move_hours": 24})
    for table in (ann.table, bob, cat):
        await table.send(AnswerForMe())
    await live.drop(ann.table)
    for table, cards in ((bob, ("green", "dagger", "hall")), (cat, ("white", "rope", "hall"))):
        await move(table, Suggest(*cards))
        await move(table, EndTurn())

    ann = reader(await live.join(ann.table, "Ann"))
    lines = await lines_up_to(ann, narrator := Narrator(ann.model), CaughtUp)
    [recap_at] = [at for at, line in enumerate(lines) if line.startswith("So far: Bob asked")]
    assert not re.search("begins|suggest|'s turn", " ".join(lines[:recap_at]))
    assert "You have until" in " ".join(lines[recap_at:]) and "suggest" in lines[-1]
    await ann.table.send(Suggest("peacock", "dagger", "hall"))
    assert "until" not in " ".join(await lines_up_to(ann, narrator, Prompt))

    await live.drop(ann.table)  # in mid-turn, so she needs to hear its answer again
    ann = reader(await live.join(ann.table, "Ann"))
    told = " ".join(await lines_up_to(ann, Narrator(ann.model), CaughtUp))
    assert "3. You suggest" in told and "2. Cat" not in told


async def test_line_mode_sums_up_the_game_so_far_for_whoever_missed_the_deal(live, reader):
    ann, bob, _ = await live.lobby(3, rig=KNOWN, rules="speed", move_hours=24)
    await live.drop(bob)
    await ann.send(Start())
    await move(ann, Suggest("green", "rope", "kitchen"))
    bob = reader(await live.join(ann, "Bob"))
    lines = await lines_up_to(bob, Narrator(bob.model), CaughtUp)
    assert "So far: Ann asked Green, Rope, Kitchen." in lines


@pytest.mark.parametrize("is_dealt", [False, True])
async def test_a_game_that_was_missed_whole_is_shown_after_the_rematch(live, reader, is_dealt):
    ann, bob = await live.lobby(2, move_hours=24)
    await live.drop(bob)
    await ann.send(Start())
    await ann.next(Started)
    for intent in (Abandon(), Rematch(), *[Start()] * is_dealt):
        await ann.send(intent)
    await ann.settled()
    bob = reader(await live.join(ann, "Bob"))
    lines = await lines_up_to(bob, Narrator(bob.model), CaughtUp)
    assert re.search("Nobody won.*Fair game.* ✓", " ".join(lines))
    assert ("Type review" in " ".join(lines)) != is_dealt
    assert bob.model.stage == ("game" if is_dealt else "game_over")
    shown = [str(alert.paragraphs) for alert in bob.model.alerts.pending]
    assert [bool(re.search("Nobody won.*Fair game", it)) for it in shown] == [True] * is_dealt


async def test_only_a_host_is_warned_and_once_when_the_table_becomes_slow(live, reader):
    owner, guest = await live.lobby(2)
    ann, bob = reader(owner, hosting=True), reader(guest)
    for hours in (24, 48):
        await owner.send(Configure(OptionChanges(move_hours=hours)))
    for it in (ann, bob):
        await it.next(Lobby)
        await it.until(lambda it=it: it.model.view.lobby.options.move_hours == 48)
    [warning] = ann.model.alerts.pending
    assert "clue serve" in warning.paragraphs[1][0] and not bob.model.alerts.pending
    told = [line for update in ann.updates for line in narrate(ann.model, update)]
    assert told.count(warning.paragraphs[0][0]) == 1
