"""What a person is offered, and what each offer begins on."""

from clue_client import EndTurn, Prompt, Show, Suggest
from clue_client.actions.leaving import leaving
from clue_client.actions.offers import certain_accusation, menu_offers, next_step, offers
from clue_client.table.lobby import LobbyForm
from clue_client.table.pickers import accusation_picker, doubts, suggestion_picker
from clue_client.table.question import question
from clue_client.table.sheet import cells as sheet_cells
from clue_client.table.situation import situation
from clue_protocol.wire.messages import CaughtUp
from tests.live import ENVELOPE, move

SPEED = {"rules": "speed"}


def take(model, name):
    next(offer for offer in offers(model) if offer.word == name).take()


async def test_the_next_step_leads_through_a_turn(known_game):
    ann, _, _ = await known_game()
    model, steps = ann.model, []
    for _ in range(2):
        await ann.next(Prompt)
        steps.append(next_step(model))
        take(model, steps[-1])
        assert offers(model) == []
    await ann.next(Prompt)
    assert [*steps, next_step(model)] == ["roll", "go", "suggest"]
    assert [offer.word for offer in offers(model)] == ["suggest", "end", "accuse"]


async def test_a_walk_begins_aimed_at_a_room_that_may_be_the_answer(known_game):
    ann, _, _ = await known_game()
    await ann.next(Prompt)
    ann.model.notepad.mark("lounge", "envelope", "×")
    take(ann.model, "roll")
    await ann.next(Prompt)
    assert ann.model.walk.destinations[0].room == "lounge"
    assert situation(ann.model).text.startswith("You rolled 12. Go to the Dining Room")


async def test_the_pickers_begin_on_what_is_worth_asking_and_what_was_asked(known_game):
    ann, bob, _ = await known_game(options=SPEED)
    model = ann.model
    await ann.next(Prompt)
    assert suggestion_picker(model).default == ("peacock", "dagger", "dining_room")
    model.send(Suggest("plum", "rope", "hall"))
    await move(bob, Show("plum"))
    await ann.next(Prompt)
    assert accusation_picker(model).default == ("peacock", "rope", "hall")  # Plum was shown
    model.notepad.mark("wrench", "envelope", "✓")
    model.notepad.mark("peacock", "envelope", "×")
    assert accusation_picker(model).default == ("green", "wrench", "hall")
    cards = ("plum", "rope", "hall")
    assert doubts(model.view, model.notepad, cards) == "Your own sheet rules out Plum!"
    assert sheet_cells.signs(model.view, model.sheet, ("plum", 1)) == (("good", "✓"),)
    assert sheet_cells.describe(model.view, model.sheet, ("plum", 2)) == (
        "Plum with Cat",
        "The card is not here.",
    )


async def test_accusing_is_the_next_step_only_when_the_sheet_is_certain(known_game):
    ann, _, _ = await known_game(options=SPEED)
    await ann.next(Prompt)
    assert next_step(ann.model) == "suggest"
    ann.model.send(Suggest(*ENVELOPE))
    await ann.next(Prompt)
    assert (next_step(ann.model), certain_accusation(ann.model)) == ("accuse", ENVELOPE)


async def test_showing_begins_on_the_card_that_they_have_seen(known_game):
    ann, bob, cat = await known_game(first=2, options=SPEED)
    model = ann.model
    await move(cat, Suggest("white", "wrench", "ballroom"))
    await ann.next(Prompt)
    model.send(question(model).answers[0].move)
    assert question(model) is None
    await move(cat, EndTurn())
    for step in (Suggest(*ENVELOPE), EndTurn()):
        await ann.next(Prompt)
        model.send(step)
    for step in (Suggest(*ENVELOPE), EndTurn()):
        await move(bob, step)
    await move(cat, Suggest("mustard", "wrench", "ballroom"))
    await ann.next(Prompt)
    asked = question(model)
    assert [answer.note for answer in asked.answers] == ["seen by nobody", "○ has seen it"]
    assert asked.answers[asked.default].move == Show("ballroom")


async def test_only_the_owner_sets_the_table(live, reader):
    ann, bob = map(reader, await live.lobby(2))
    for one in (ann, bob):
        await one.next(CaughtUp)
    owner, guest = LobbyForm(ann.model), LobbyForm(bob.model)
    assert [row.name for row in guest.rows() if row.cycle or row.choose] == ["character", "help"]
    owner.rows()[1].cycle(1)
    owner.rows()[1].choose()
    await bob.until(lambda: len(guest.lobby.seats) == 3)
    described = [guest.describe(chair.members[0]) for chair in guest.lobby.seats]
    assert described == ["owner", "you", "hard"]
    assert "lock" in [command.word for command in menu_offers(ann.model)]
    assert [command.word for command in menu_offers(bob.model)] == [
        "who",
        "invite",
        "rename",
        "watch",
        "transfer",
        "autoshow",
        "learn",
        "puzzle",
        "rules",
        "quit",
    ]


async def test_what_leaving_will_do(known_game, live, reader):
    ann, _, _ = await known_game(hosting=True)
    assert [*leaving(ann.model).choices] == ["stay", "keep_serving", "leave"]
    for name, watch, effect in (("Bob", False, "keeps_your_seat"), ("Eve", True, "none")):
        guest = reader(await live.join(ann.table, name, watch=watch))
        await guest.next(CaughtUp)
        assert leaving(guest.model).effect == effect
