"""The answer that a Clue card opens on gives away no more than it must."""

import pytest

from clue_client import Accuse, Bot, Start
from clue_client.actions.dispatch import Dispatcher
from clue_client.bots.hard.player import HardBot
from clue_client.table.question import question
from clue_protocol.cards import ROOMS
from tests.client.stacked_deck import OPTIONS, RIG, draw_both, stack_deck
from tests.live import ENVELOPE, move


@pytest.fixture
def asked(live, reader, monkeypatch):
    async def ask(revealed, drawn, level="notes"):
        """Ann's model, as her Clue card asks her."""
        stack_deck(monkeypatch, revealed, drawn)
        table, _, cat = await live.lobby(3, rig=RIG, **OPTIONS)
        ann = reader(table, help_level=level)
        await table.send(Start())
        await draw_both(table, cat)
        await ann.until(lambda: ann.model.may.choose)
        await ann.model.sheet.until_counted()
        return ann.model

    return ask


def default(model):
    asked = question(model)
    return asked.answers[asked.default].move.value


@pytest.mark.parametrize("level", ["notes", "full"])
async def test_it_never_names_the_envelopes_card_nor_needlessly_one_of_yours(asked, level):
    model = await asked("white", "suspect", level)
    assert model.sheet.holder("white") == "envelope"
    assert default(model) in ("peacock", "plum", "green")


@pytest.mark.parametrize("revealed", ["white", "peacock"])
async def test_with_only_the_facts_it_names_a_card_that_you_have_seen(asked, revealed):
    model = await asked(revealed, "suspect", "facts")
    assert model.sheet.holder("white") is None
    assert model.sheet.holder(default(model)) in (0, 1, 2)


async def test_with_only_the_facts_the_room_follows_from_your_own_marks_alone(asked):
    model = await asked("study", "all_move", "facts")
    first, second, *_ = model.may.choose
    assert default(model) == first
    model.notepad.mark(first, "envelope", "✓")
    assert default(model) == second


async def test_while_the_answer_is_open_it_names_a_card_that_would_teach_you(asked):
    assert default(await asked("peacock", "suspect")) == "plum"


@pytest.mark.parametrize("effect", ["all_move", "new_passage"])
async def test_it_never_picks_the_envelopes_room(asked, effect):
    assert default(await asked("study", effect)) in set(ROOMS) - {"study"}


@pytest.mark.parametrize("effect", ["all_reveal", "all_show_left"])
async def test_it_shows_a_card_that_has_been_seen_and_so_does_the_hint(asked, effect):
    model = await asked("conservatory", effect, "full")
    assert default(model) == "conservatory"
    [hint] = (await Dispatcher(model).run("hint")).lines
    assert hint == "Showing the Conservatory gives least away."


@pytest.mark.parametrize(
    ("drawn", "expected"),
    [("suspect", "Name Plum: you do not know yet"), ("all_move", "may be in the envelope")],
)
async def test_the_hint_gives_the_reason_that_fits_the_clue_card(asked, drawn, expected):
    [hint] = (await Dispatcher(await asked("peacock", drawn, "full")).run("hint")).lines
    assert expected in hint


@pytest.mark.parametrize(
    ("room", "expected"), [("study", "The game is over."), ("hall", "You are out.")]
)
async def test_the_hint_offers_no_move_to_someone_who_has_accused(known_game, room, expected):
    ann, _, _ = await known_game(options={"accuse_from": "anywhere"}, help_level="full")
    await move(ann.table, Accuse(*ENVELOPE[:2], room))
    await ann.until(lambda: ann.model.view.ended or ann.model.view.out)
    assert (await Dispatcher(ann.model).run("hint")).lines == [expected]


async def test_a_hint_to_accuse_says_so_if_a_room_must_come_first(known_game, monkeypatch):
    monkeypatch.setattr("clue_client.detective.Sheet.solution", ENVELOPE)
    ann, _, _ = await known_game(help_level="full")
    await ann.until(lambda: ann.model.may.roll)
    assert (await Dispatcher(ann.model).run("hint")).lines[1:] == ["You can accuse only in a room."]


@pytest.mark.parametrize("kind", [Bot, HardBot])
async def test_nor_does_a_bot_or_a_stand_in_name_the_envelopes_card(asked, kind):
    view, bot = (await asked("white", "suspect")).view, kind()
    bot.sit(0)
    for event in view.events:
        bot.tell(event)
    assert bot.answer(view.prompt).value in ("peacock", "plum", "green")
