"""What is declared once reaches every front end, and the referee takes all that is offered."""

import pytest

from clue_client import Accuse, Announce, Prompt, Refusal, Remove, Say, StandIn, Suggest
from clue_client.actions.action import Action, Confirmation, Target, Where
from clue_client.actions.catalogue import ACTIONS
from clue_client.actions.conditions import allowed
from clue_client.actions.dispatch import Dispatcher
from clue_client.actions.offers import menu_offers, next_words, offers_by_person
from clue_client.actions.people import read_person
from clue_client.text.people import everyone
from clue_protocol.wire.messages import Chat
from tests.client.ui.screen.conftest import quick_reader, screens  # noqa: F401
from tests.client.ui.web.conftest import site  # noqa: F401
from tests.live import ENVELOPE


@pytest.fixture
def new_actions(monkeypatch):
    """Declares an action for the menu, and one on a person."""
    cheer = Action(
        "cheer", "cheer the table", sends=Say("Hooray"), shown=Where.IN_MENU, label="Give a cheer"
    )
    thank = Action(
        "thank NAME",
        "thank someone",
        allowed(Say),
        sends=lambda typed, view: Say(f"Thanks, {read_person(typed, view)}"),
        targets=lambda model: [Target("Bob", "Say thank you", Say("Thanks, Bob"), ("Bob",))],
        confirm=Confirmation("Do you mean it?"),
    )
    for action in (cheer, thank):
        monkeypatch.setitem(ACTIONS, action.word, action)


async def test_a_new_action_can_be_typed(new_actions, live, reader):
    ann = reader((await live.lobby(2))[0])
    await ann.until(lambda: "Bob" in everyone(ann.model.view.lobby))
    typed = Dispatcher(ann.model)
    assert "thank someone" in " ".join((await typed.run("help")).lines)
    assert "cheer" in next_words(ann.model, []) and [*next_words(ann.model, ["thank"])] == ["Bob"]
    reply = await typed.run("thank b")
    assert (reply.question, reply.intent) == ("Do you mean it?", Say("Thanks, Bob"))


async def click_on(window, text):
    await window.shows(text)
    await window.click(*window.find(text))


async def test_a_new_action_is_on_the_full_screen(new_actions, live, screens):  # noqa: F811
    ann, bob = await live.lobby(2)
    window = screens.at(ann)
    await window.shows("At the table")
    await window.press("m")
    await click_on(window, "Give a cheer")
    assert (await bob.next(Chat)).text == "Hooray"
    await window.press("m")
    await click_on(window, "Who is here")
    await window.shows("Options:")
    await window.press("down", "enter")
    await click_on(window, "Say thank you")
    await window.shows("Do you mean it?")
    await window.press("y")
    assert (await bob.next(Chat)).text == "Thanks, Bob"


async def test_a_new_key_is_in_the_full_screens_help(monkeypatch, live, screens):  # noqa: F811
    wave = Action("wave", "wave to all", sends=Say("Hi"), shown=Where.IN_GAME, key=("z", "wave"))
    monkeypatch.setitem(ACTIONS, wave.word, wave)
    window = screens.at((await live.lobby(2))[0])
    await window.shows("At the table")
    await window.press("?", "end")
    await window.shows("z       wave to all")


async def test_a_new_action_is_on_the_page(new_actions, live, site):  # noqa: F811
    _, bob = await live.lobby(2)
    cat = await site.seat(bob, "Cat")
    for key in ("menu", "command:cheer", "menu", "command:who", "person:Bob", "thank:Bob"):
        await cat.tap(key)
    assert (await bob.next(Chat)).text == "Hooray"
    await cat.sees("Do you mean it?")
    await cat.tap("confirm")
    assert (await bob.next(Chat)).text == "Thanks, Bob"


async def test_removing_a_person_asks_first_except_in_a_script(live, reader):
    ann = reader((await live.lobby(2))[0])
    await ann.until(lambda: "Bob" in everyone(ann.model.view.lobby))
    reply = await Dispatcher(ann.model).run("remove bob")
    assert reply.question.startswith("Send Bob away?")
    assert reply.intent == reply.unasked == Remove("Bob")


async def test_listing_is_not_offered_where_the_server_cannot_list(live, reader):
    ann = reader((await live.lobby(2))[0])
    await ann.until(lambda: ann.model.is_owner)
    assert {"lock", "announce"} & {offer.word for offer in menu_offers(ann.model)} == {"lock"}
    with pytest.raises(Refusal, match="announces nothing"):
        await ann.table.send(Announce())


def offered(reader):
    roster = offers_by_person(reader.model)
    return {(offer.word, name) for name, person in roster.items() for offer in person.offers}


async def test_only_what_the_referee_takes_is_offered_about_a_person(known_game, live):
    ann, bob, cat = await known_game(first=1, options={"rules": "speed"})
    await live.join(bob, "Wes", watch=True)
    await live.drop(cat)
    await ann.until(lambda: ("handover", "Cat") in offered(ann))
    always = {("remove", "Wes"), ("standin", "Cat"), ("give", "Bob"), ("give", "Cat")}
    assert offered(ann) == {*always, ("handover", "Cat"), ("standin", "Bob")}  # it is his turn
    for move in (Suggest(*ENVELOPE), Accuse("plum", "dagger", "lounge")):
        await bob.next(Prompt)
        await bob.send(move)
    await ann.until(lambda: ann.model.view.out and ann.model.view.waiting == 2)
    assert offered(ann) == always
    with pytest.raises(Refusal, match="not keeping the game waiting"):
        await ann.table.send(StandIn("Bob", even_if_connected=True))
