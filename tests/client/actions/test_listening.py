"""Line mode for someone who only hears it, and advice that is true of this table."""

import re

import pytest

from clue_client import Accuse, Audit, EndTurn, Move, Prompt, Roll, Show, Suggest
from clue_client.actions.dispatch import Dispatcher
from clue_client.table.alerts import tip_paragraphs
from clue_client.table.sheet import cells as sheet_cells
from clue_client.text.rules import how_to_play
from clue_client.ui.lines.narration import Narrator
from clue_protocol import board
from clue_protocol.wire.events import Turn
from tests.live import ENVELOPE, move

SPEED = {"rules": "speed"}


@pytest.fixture
def begin(known_game):
    return known_game


async def says(ann, typed, prefix=""):
    return [*(await Dispatcher(ann.model, prefix=prefix).run(typed)).lines]


async def a_round(ann, bob, cat):
    await move(bob, Suggest("green", "dagger", "hall"))
    await move(cat, Show("green"))
    await move(bob, EndTurn())
    await move(cat, Suggest("plum", "wrench", "study"))
    await move(bob, Show("plum"))
    await move(cat, EndTurn())
    await ann.next(Prompt)


async def test_the_sheet_is_spoken_whole_or_in_part(begin):
    ann, bob, cat = await begin(first=1, options=SPEED)
    await a_round(ann, bob, cat)
    await says(ann, "mark peacock bob yes")
    await says(ann, "mark rope cat maybe")
    suspects = "Suspects still possible: Plum, Green, White."
    assert await says(ann, "notes suspects") == [suspects]
    assert await says(ann, "notes") == [
        suspects,
        "Weapons still possible: Dagger, Lead Pipe, Revolver, Rope, Wrench.",
        "Rooms still possible: Dining Room, Hall, Kitchen, Library, Lounge, Study.",
        "Bob has Peacock. Bob has one of Plum, Wrench or Study.",
        "Cat has one of Green, Dagger or Hall.",
        "Your marks: Peacock with Bob: yes. Rope with Cat: maybe.",
    ]
    assert await says(ann, "notes cat") == [
        "Cat has one of Green, Dagger or Hall.",
        "Your marks: Rope with Cat: maybe.",
    ]
    assert await says(ann, "notes ballroom") == ["Ballroom is with you."]
    assert await says(ann, "notes hall") == ["Hall may be with Bob, with Cat or in the envelope."]
    assert len(await says(ann, "notes grid")) == 25
    assert "name one card or one player" in (await says(ann, "notes zebra"))[0]
    await says(ann, "level full")
    assert re.search(r": Plum \d+%, Green \d+%", (await says(ann, "notes suspects"))[0])


async def test_a_number_goes_once_a_tick_explains_it_and_uncovers_the_live_one(begin):
    ann, bob, cat = await begin(first=1, options=SPEED)
    model = ann.model
    await a_round(ann, bob, cat)  # Bob answered 2: Plum, Wrench or Study
    model.send(Suggest("scarlett", "candlestick", "ballroom"))
    await ann.next(Prompt)
    model.send(EndTurn())
    await move(bob, Suggest("peacock", "dagger", "hall"))
    await move(bob, EndTurn())
    await move(cat, Suggest("peacock", "wrench", "library"))
    await move(bob, Show("peacock"))
    await move(cat, EndTurn())
    await ann.next(Prompt)
    assert sheet_cells.signs(model.view, model.sheet, ("wrench", 1)) == (("heading", "5+"),)
    model.send(Suggest("peacock", "candlestick", "ballroom"))
    await move(bob, Show("peacock"))
    await ann.next(Prompt)
    assert sheet_cells.signs(model.view, model.sheet, ("wrench", 1)) == (("heading", "2"),)
    assert sheet_cells.signs(model.view, model.sheet, ("library", 1)) == (("rule", "·"),)
    assert ("wrench", 1) not in model.new_marks.cells(model.sheet)
    assert "+" in " ".join(sheet_cells.LEGEND)


async def test_story_last_and_status_pick_up_the_thread(begin):
    ann, bob, cat = await begin(first=1, options=SPEED)
    await a_round(ann, bob, cat)
    assert await says(ann, "status") == [
        "Turn 3 is yours.",
        "You can: suggest SUSPECT WEAPON ROOM.",
        "You are Scarlett.",
        "Still possible: 4 suspects, 5 weapons and 6 rooms.",
    ]
    for step in (Suggest(*ENVELOPE), EndTurn()):
        await move(ann.table, step)
    await move(bob, Suggest("green", "rope", "hall"))
    await move(cat, Show("rope"))
    await move(bob, Accuse("green", "rope", "hall"))
    await ann.next(Turn), await ann.next(Turn)
    story = await says(ann, "story")
    assert story == [
        "1. Bob suggested Green, Dagger, Hall. Cat showed a card.",
        "2. Cat suggested Plum, Wrench, Study. You passed. Bob showed a card.",
        "3. You suggested White, Wrench, Study. Nobody could answer.",
        "4. Bob suggested Green, Rope, Hall. Cat showed a card. Bob accused Green with the "
        "Rope in the Hall. Wrong: no more turns, but cards must still be shown.",
    ]
    assert await says(ann, "last") == story[1:]
    assert await says(ann, "story cat") == [story[1]]
    assert "Out: Bob." in await says(ann, "status")
    assert await says(ann, "notes weapons") == ["The weapon is the Wrench."]


async def test_brief_tells_a_turn_in_a_line_and_a_corridor_by_its_nearest_room(begin):
    ann, bob, cat = await begin(first=1)
    await says(ann, "brief")
    assert ann.settings.brief
    narrator, heard = Narrator(ann.model), []

    async def listen():
        while True:
            update = await ann.next(object)
            heard.extend(narrator.tell(update))
            if isinstance(update.message, Prompt):
                return

    await move(bob, Roll())
    await move(bob, Move("lounge"))
    await move(bob, Suggest("scarlett", "rope"))
    await move(cat, Show("rope"))
    await move(bob, EndTurn())
    await move(cat, Roll())
    await move(cat, Move(next(iter(board.walks(board.STARTS["peacock"])))))
    await listen()
    ann.model.send(Roll())
    await listen()
    assert heard[:3] == [
        "1. Bob suggested Scarlett, Rope, Lounge. You are called to the Lounge. Cat showed a card.",
        "Cat stopped near the Conservatory.",
        "Your turn (Scarlett). You can: roll or accuse.",
    ]
    assert re.fullmatch(r"You rolled 12. In reach: [A-Za-z, ]+\. You can: go, .*", heard[3])
    await says(ann, "brief off")
    assert not ann.settings.brief


async def test_an_early_accusation_is_told_the_speed_rule_and_no_long_key_is_read_out(begin):
    ann, _, _ = await begin(options=SPEED)
    await ann.next(Prompt)
    rule = "You can accuse only on your own turn, after your suggestion."
    assert await says(ann, "accuse") == await says(ann, "accuse plum rope hall") == [rule]
    assert (await says(ann, "hint", ":"))[0].endswith("type :level full")
    assert (await says(ann, "hint"))[0].endswith("type level full")
    assert "roll" not in " ".join(how_to_play(ann.model.view))
    for step in (Suggest(*ENVELOPE), Accuse(*ENVELOPE)):
        await move(ann.table, step)
    key = (await ann.next(Audit)).message.referee_key
    short, whole = " ".join(await says(ann, "proof")), " ".join(await says(ann, "proof all"))
    assert key[:8] in short and key[:9] not in short and key in whole


@pytest.mark.parametrize(("answers", "who"), [("first", "the next"), ("all", "every other")])
async def test_the_tip_and_the_rules_say_who_shows_at_this_table(begin, answers, who):
    ann, _, _ = await begin(options={"answers": answers})
    view = ann.model.view
    for text in (tip_paragraphs("suggesting", view.options, "full"), how_to_play(view)):
        assert re.findall(r"(\w+ \w+) player who holds", " ".join(text)) == [who]
