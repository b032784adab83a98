"""`why` in a live game: a sentence, or short steps."""

import asyncio

import pytest

from clue_client.bots import Bot
from clue_client.detective import Fact, Knowledge
from clue_client.table.sheet.live import LiveSheet
from clue_client.table.sheet.notepad import sheet_at
from clue_client.table.sheet.reasons import OpenReason, reason
from clue_protocol.cards import CARDS, label
from clue_protocol.view import View
from clue_protocol.wire.events import seen_by
from tests.client.bots.games import finished
from tests.client.detective.tables import logged
from tests.client.detective.test_steps import THREE
from tests.offline import new_match

ONLY_WHITE = (
    f"{THREE}You: Plum, Dagger, Hall -> Bob shows Plum\nBob: Green, Dagger, Hall -> Cat shows\n"
)


async def test_a_long_reason_comes_in_steps_and_leaves_out_those_for_other_cards():
    known = logged(f"{ONLY_WHITE}Cat: Plum, Rope, Hall -> You show Hall\n")
    known = known.only([*known.facts, *(Fact("passed", seat, ("rope",), 4) for seat in (1, 2))])
    assert await reason(known, "notes", "white", None) == [
        "1. You hold the Dagger and the Hall.",
        "2. The card shown for suggestion 2 was not the Dagger or the Hall, so Cat holds Green.",
        "3. You hold Scarlett, Mustard and Peacock.",
        "4. Bob showed Plum for suggestion 1.",
        "5. Every other suspect is ruled out, so White is in the envelope.",
    ]


async def test_a_cross_ends_with_the_tick_in_its_row():
    *_, tick, cross = await reason(logged(ONLY_WHITE), "notes", "white", 1)
    assert "White is in the envelope" in tick and cross == "6. So White is nowhere else."


async def test_a_short_reason_is_one_sentence():
    assert await reason(logged(ONLY_WHITE), "full", "plum", None) == [
        "Bob holds Plum: Bob showed Plum for suggestion 1."
    ]


@pytest.mark.parametrize("seats", [3, 4, 6])
async def test_the_winners_envelope_is_explained_in_short_steps(seats):
    match = finished(new_match(seats, seed=seats), [Bot() for _ in range(seats)])
    known = Knowledge.of(View(seen_by(match.events[-1].winner, match.events[:-2])))
    sheet = sheet_at("full", known)
    in_envelope = [card for card in CARDS if sheet.holds(card, "envelope")]
    assert len(in_envelope) == 3
    for card in in_envelope:
        steps = await reason(known, "full", card, "envelope")
        assert label(card) in steps[-1] and max(map(len, steps)) <= 175


async def test_a_card_in_a_hand_is_explained_in_steps_too():
    known = logged(f"{THREE}You: Plum, Rope, Hall -> Bob shows Rope\n")
    answers = [
        Fact("answered", 2, ("green", "rope", "hall"), 2),
        Fact("answered", 1, ("green", "dagger", "study"), 3),
    ]
    steps = await reason(known.only([*known.facts, *answers]), "notes", "study", None)
    assert len(steps) > 3 and steps[-1].endswith("so Bob holds the Study.")


async def test_a_card_is_told_from_the_player_who_has_its_name():
    known = logged("players: You, Peacock, Plum\nYou: Peacock, Rope, Hall -> nobody\n")
    [said] = await reason(known, "notes", "peacock", 1)
    assert said.endswith(": Peacock could not show the Peacock card for suggestion 1.")


async def test_an_open_reason_follows_the_sheet():
    tasks, sheet = [], LiveSheet(asyncio.create_task)
    shown = OpenReason("plum", 1, lambda work: tasks.append(asyncio.create_task(work)))
    for log, start in ((THREE, "Plum may be"), (ONLY_WHITE, "Bob holds Plum")):
        sheet.update(logged(log), "notes", {})
        assert shown.lines(sheet) == ["Thinking…"]
        await tasks.pop()
        assert shown.lines(sheet)[0].startswith(start) and not tasks
