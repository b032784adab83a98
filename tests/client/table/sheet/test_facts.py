"""At the default level of help the sheet records, and nothing concludes."""

import pytest

from clue_client import AddBot, EndTurn, Rig, RigGame, Show, Start, Suggest
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.offers import certain_accusation, next_step, offers
from clue_client.detective import pencil
from clue_client.storage.settings import Settings
from clue_client.table.pickers import accusation_picker, doubts, suggestion_picker
from clue_client.table.question import question
from clue_client.table.sheet.reasons import reason
from clue_client.table.situation import situation
from clue_client.table.walk import rooms_worth_visiting
from clue_protocol.cards import CARDS, ROOMS
from clue_protocol.wire.events import Shown
from clue_protocol.wire.intents import Accuse, Roll
from tests.live import ENVELOPE, HANDS, move

DEFAULT = Settings().help_level
SPEED = {"rules": "speed"}


def take_the_default(model):
    """Does what Enter does, all the way through any dialog."""
    step = next_step(model)
    if asked := question(model):
        model.send(asked.answers[asked.default].move)
    elif step == "suggest":
        model.send(Suggest(*suggestion_picker(model).default))
    elif step == "accuse":
        model.send(Accuse(*certain_accusation(model)))
    else:
        next(offer for offer in offers(model) if offer.word == step).take()


async def played_by_default(live, reader, level, seed, options):
    """Returns whether Ann accused, whether she won, and whether her pencil had the answer."""
    [table] = await live.lobby(1, bot_seconds=0, **options)
    for intent in (AddBot("easy"), AddBot("easy"), RigGame(Rig(seed=seed))):
        await table.send(intent)
    ann, could_know = reader(table, help_level=level), False
    model, view = ann.model, table.view
    await table.send(Start())
    while await ann.until(lambda: model.prompt or view.ended) or not view.ended:
        could_know |= bool(model.may.accuse and pencil(model.sheet.knowledge).solution)
        take_the_default(model)
    moves = [entry.intent for entry in view.ended.moves if entry.seat == view.you]
    return any(isinstance(it, Accuse) for it in moves), view.ended.winner == view.you, could_know


@pytest.mark.parametrize("options", [SPEED, {"clue_cards": True}], ids=["speed", "board"])
async def test_someone_who_takes_every_default_never_accuses_and_never_wins(live, reader, options):
    games = [await played_by_default(live, reader, DEFAULT, seed, options) for seed in range(3)]
    assert [(accused, won) for accused, won, _ in games] == [(False, False)] * 3
    assert any(could_know for *_, could_know in games)
    assert await played_by_default(live, reader, "notes", 0, options) == (True, True, True)


@pytest.fixture
async def solved(known_game):
    """Ann's model, once nobody could answer her suggestion of the envelope's three cards."""
    ann, _, _ = await known_game(options=SPEED, help_level="facts")
    await ann.until(lambda: ann.model.may.suggest)
    ann.model.send(Suggest(*ENVELOPE))
    await ann.until(lambda: ann.model.may.end_turn)
    assert pencil(ann.model.sheet.knowledge).solution == ENVELOPE
    return ann.model


async def test_passes_are_marked_and_nothing_follows_from_them(solved):
    sheet = solved.sheet
    assert [sheet.deduced.holds(ENVELOPE[0], seat) for seat in range(3)] == [False] * 3
    assert {sheet.deduced.holds(card, "envelope") for card in CARDS} == {None}
    assert {card for card in CARDS if not sheet.suspected(card)} == {*HANDS[0]}
    assert (next_step(solved), "Solved" in situation(solved).text) == ("end", False)
    [alert] = solved.alerts.pending
    assert alert.paragraphs == [["Everyone passed. What does that tell you?"]]
    assert solved.new_marks.in_words(sheet) == []
    for command in ("notes", "status", f"notes {ENVELOPE[0]}", f"why {ENVELOPE[0]}"):
        said = " ".join((await Dispatcher(solved).run(command)).lines)
        assert said and "envelope" not in said and "suspect is" not in said


async def test_the_reason_for_a_mark_in_your_own_column_names_that_card_alone(solved):
    knowledge = solved.sheet.knowledge
    assert await reason(knowledge, "facts", "rope", 0) == ["You do not hold the Rope."]
    assert await reason(knowledge, "facts", "mustard", 0) == ["You hold Mustard."]


async def test_an_accusation_warns_only_of_a_card_that_you_have_seen(solved):
    view, notepad = solved.view, solved.notepad
    notepad.mark(HANDS[1][0], "envelope", "×")
    assert doubts(view, notepad, (HANDS[1][0], *ENVELOPE[1:])) == ""
    assert doubts(view, notepad, (HANDS[0][0], *ENVELOPE[1:])).startswith("You have seen")


async def test_the_pickers_follow_your_own_marks_alone(solved):
    assert accusation_picker(solved).default == ENVELOPE  # her own last suggestion
    await Dispatcher(solved).run("mark plum yes")
    await Dispatcher(solved).run(f"mark {ENVELOPE[1]} no")
    suspect, weapon, _ = accusation_picker(solved).default
    assert (suspect, solved.sheet.gist(ENVELOPE[1])[1]) == ("plum", "ruled out")
    assert weapon != ENVELOPE[1]


async def test_an_answer_stays_on_the_sheet_though_a_seen_card_explains_it(known_game):
    ann, bob, cat = await known_game(options=SPEED, help_level="facts")
    asked = (*ENVELOPE[:2], next(card for card in HANDS[2] if card in ROOMS))
    await ann.until(lambda: ann.model.may.suggest)
    ann.model.send(Suggest(*asked))
    await move(cat, Show(asked[2]))
    await ann.until(lambda: ann.model.may.end_turn)
    ann.model.send(EndTurn())
    await move(bob, Suggest(*asked))
    await move(cat, Show(asked[2]))
    await ann.next(Shown)
    assert ann.model.sheet.deduced.numbers(asked[0], 2) == (2,)


async def test_the_walk_has_no_opinion_of_the_rooms(known_game):
    ann, _, _ = await known_game(help_level="facts")
    model = ann.model
    await ann.until(lambda: model.may.roll)
    model.send(Roll())
    await ann.until(lambda: model.walk)
    near = {one.room for one in model.walk.destinations if one.near}
    assert model.walk.aim == model.walk.destinations[0].room
    assert rooms_worth_visiting(model.view, model.sheet) == near


async def test_facts_is_allowed_wherever_notes_is(known_game):
    ann, _, _ = await known_game(options={"max_help": "notes"}, help_level="facts")
    assert ann.model.notepad.allowed_levels == ("manual", "facts", "notes")


async def test_a_cursor_begins_on_the_first_card_whatever_you_hold(known_game):
    ann, _, _ = await known_game(options=SPEED, help_level="facts")
    await ann.until(lambda: ann.model.may.suggest)
    picker = suggestion_picker(ann.model)
    assert picker.default == tuple(column[0] for column in picker.columns)
    assert {*picker.default} & {*HANDS[0]} and not picker.is_filled_in
