"""Typed commands, and what completion offers."""

import pytest
from msgspec.structs import replace
from prompt_toolkit.document import Document

from clue_client import (
    Accuse,
    AddBot,
    Configure,
    EndTurn,
    HandOver,
    Move,
    OptionChanges,
    Passage,
    Pick,
    Prompt,
    Say,
    Show,
    Start,
    Stay,
    Suggest,
)
from clue_client.actions.catalogue import ACTIONS
from clue_client.actions.dispatch import Dispatcher
from clue_client.connection.table import seat_of
from clue_client.environment import default_profile
from clue_client.table.joined import JoinedTable
from clue_client.table.model import TableModel
from clue_client.table.sheet.notepad import Notepad
from clue_client.text.names import seat_names
from clue_client.ui.completion import CommandCompleter
from clue_protocol import board
from tests.live import KNOWN, caught_up, until

SIXES = replace(KNOWN, dice=((6, 6),) * 9)


def dispatcher_for(table):
    notepad = Notepad(table.view, seat_of(table), default_profile().settings)
    return Dispatcher(TableModel(JoinedTable(table, notepad, None)))


def offers(dispatcher, typed):
    return [
        c.text for c in CommandCompleter(dispatcher.model).get_completions(Document(typed), None)
    ]


async def says(dispatcher, typed):
    reply = await dispatcher.run(typed)
    assert reply.intent is None
    return "\n".join(reply.lines)


async def do(dispatcher, typed):
    await dispatcher.joined.table.send((await dispatcher.run(typed)).intent)
    await dispatcher.joined.table.next(Prompt)


@pytest.fixture
async def tables(live):
    tables = await live.game(rig=SIXES)
    await tables[0].next(Prompt)
    return tables


@pytest.fixture
async def dispatcher(tables):
    """Scarlett's, who has rolled twelve from her start."""
    dispatcher = dispatcher_for(tables[0])
    await do(dispatcher, "roll")
    return dispatcher


@pytest.mark.parametrize(
    ("typed", "intent"),
    [
        ("go lounge", Move("lounge")),
        ("  GO to the Dining ", Move("dining_room")),
        ("go 7 12", Move((7, 12))),
        ("go [2, 20]", Move("lounge")),
        ("stay", Stay()),
        ("end", EndTurn()),
        ("show knife", Show("dagger")),
        ("say it is  Plum", Say("it is  Plum")),
        ("pick Mrs White", Pick("white")),
        ("bot hard", AddBot("hard")),
        ("set clue cards on", Configure(OptionChanges(clue_cards=True))),
        ("set bot_seconds=0.5", Configure(OptionChanges(bot_seconds=0.5))),
        ("handover b to cat", HandOver("Bob", "Cat")),
    ],
)
async def test_commands(dispatcher, typed, intent):
    assert (await dispatcher.run(typed)).intent == intent


async def test_go_walks_as_far_toward_a_distant_room_as_the_roll_allows(dispatcher):
    square = (await dispatcher.run("go kitchen")).intent.to
    assert (
        board.distances(square)["kitchen"] == board.distances(dispatcher.view.place)["kitchen"] - 12
    )


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("go l", "Library or Lounge"),
        ("go rope", "Rope is not a room"),
        ("suggest plum", "Name a weapon too"),
        ("suggest plum green rope", "one suspect, not two"),
        ("accuse plum rope hall", "from a room"),
        ("passage", "no secret passage"),
        ("rol", "Did you mean roll?"),
        ("set rules chess", "standard or speed"),
        ("remove Zed", "Nobody here"),
        ("hint", "level full"),
        ("hand", "Scarlett, Mustard, Candlestick"),
        ("board", "Scarlett (Ann) is near the Lounge"),
        ("why mustard", "You hold"),
        ("x" * 5001, "at most 5,000"),
    ],
    ids=range(14),
)
async def test_answers(dispatcher, typed, answer):
    assert answer in await says(dispatcher, typed)


async def test_ending_a_turn_asks_only_a_person_who_could_still_suggest(tables, dispatcher):
    await do(dispatcher, "go lounge")
    reply = await dispatcher.run("end")
    assert "End your turn without one?" in reply.question
    assert reply.intent == reply.unasked == EndTurn()

    await tables[0].send(Suggest("plum", "dagger"))
    await tables[1].next(Prompt)
    await tables[1].send(Show("plum"))
    await tables[0].next(Prompt)
    assert (await dispatcher.run("end")).question is None
    assert not reply.still_applies()


async def test_in_a_room(dispatcher):
    await do(dispatcher, "go lounge")
    assert (await dispatcher.run("suggest rope, plum")).intent == Suggest("plum", "rope", "lounge")
    assert (await dispatcher.run("passage")).intent == Passage("conservatory")
    reply = await dispatcher.run("accuse mustard rope hall")
    assert reply.intent == Accuse("mustard", "rope", "hall")
    assert reply.question.startswith("You have seen Mustard! Accuse Mustard with")
    await dispatcher.run("mark rope bob yes")
    await dispatcher.run("level notes")
    assert "rules out the Rope" in (await dispatcher.run("accuse plum rope hall")).question


async def test_completion_offers_only_what_is_legal(dispatcher, tables):
    assert offers(dispatcher, "s") == ["stay", "status", "story", "set", "say"]
    assert offers(dispatcher, "go l") == ["lounge", "library"]
    assert offers(dispatcher, "suggest ") == []
    await do(dispatcher, "go lounge")
    assert offers(dispatcher, "suggest plum r") == ["revolver", "rope"]
    await tables[0].send(Suggest("plum", "dagger"))
    await tables[1].next(Prompt)
    assert offers(dispatcher_for(tables[1]), "show ") == ["plum", "dagger"]
    assert offers(dispatcher_for(tables[1]), "s") == ["show", "status", "story", "say"]


async def test_a_bot_is_completed_as_it_is_shown_and_never_by_its_number(live):
    (ann,) = await live.lobby(1, bots=2)
    await until(ann, lambda view: view.lobby and len(view.lobby.seats) == 3)
    dispatcher = dispatcher_for(ann)
    assert offers(dispatcher, "remove ") == ["bot"]
    assert (await dispatcher.run("remove b")).intent.name == "Bot 2"
    await ann.send(Start())
    await until(ann, lambda view: view.started and view.lobby.phase == "playing")
    await live.join(ann, "Wes", watch=True)
    await until(ann, lambda view: view.lobby.watchers)
    assert offers(dispatcher, "handover ") == [*seat_names(ann.view)[1:]]


async def test_levels_of_help(dispatcher):
    assert "✓" in await says(dispatcher, "notes grid") and "%" not in await says(
        dispatcher, "notes grid"
    )
    await dispatcher.run("level manual")
    assert "✓" not in await says(dispatcher, "notes grid")
    await dispatcher.run("level full")
    assert "%" in await says(dispatcher, "notes grid")
    assert "should leave about" in await says(dispatcher, "hint")
    assert default_profile().settings.help_level == "full"


async def test_the_owner_can_cap_help(live):
    ann, _ = await live.game(2, max_help="notes")
    dispatcher = dispatcher_for(ann)
    assert "no more than notes" in await says(dispatcher, "level full")
    assert "only up to notes" in await says(dispatcher, "hint")


async def test_every_command_answers_before_the_game_too(live):
    ann = await live.open()
    await caught_up(ann)
    for name in ACTIONS:
        reply = await dispatcher_for(ann).run(name)
        assert reply.lines or reply.intent or reply.act or reply.quit, name
