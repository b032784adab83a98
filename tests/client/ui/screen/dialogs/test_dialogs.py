import math
import re

from clue_client import Accused, EndTurn, Move, Roll, Say, Show, Stay, Suggest
from clue_client.ui.screen.widgets import display
from clue_protocol.wire.messages import Chat
from tests.client.ui.screen.emulator import SMALL
from tests.live import move

SPEED = {"rules": "speed"}


def line_of(window, text):
    return window.row(window.find(text)[1])


async def ask_about_plum(window, bob):
    """Ann suggests Plum, the Dagger and the Hall, and Bob shows Plum."""
    await window.shows("Make a suggestion")
    await window.type(":suggest plum dagger hall\r")
    await move(bob, Show("plum"))
    await window.shows("Bob shows you", "Professor Plum")


async def test_suggesting_shows_what_you_know_of_each_card(screens):
    window, bob, _ = await screens.known_game(SMALL, options=SPEED)
    await window.press("enter")
    assert line_of(window, "Suggest Peacock").count("with the Dagger in the Dining Room") == 1
    assert re.search("Scarlett +yours", window.text)
    await window.press("down", "right", "down", "right", "down", "enter")
    await move(bob, Show("plum"))
    assert bob.view.suggestions[0].cards == ("plum", "lead_pipe", "hall")
    await window.shows("Professor Plum")
    await window.press("enter", "a")
    assert re.search("Plum +Bob", window.text)


async def test_a_card_shown_to_you_stays_until_you_have_seen_it(screens):
    window, bob, _ = await screens.known_game(options=SPEED)
    await ask_about_plum(window, bob)
    await window.table.send(EndTurn())
    await move(bob, Suggest("white", "wrench", "study"))
    await window.shows("2 Bob suggested")
    await window.press("e", "s", "x")
    assert "Professor Plum" in window
    await window.press("enter")
    assert "Professor Plum" not in window


async def test_accusing_is_filled_in_warns_and_takes_a_plain_yes(screens):
    window, bob, _ = await screens.known_game(options=SPEED)
    await ask_about_plum(window, bob)
    await window.press("enter", "a")
    assert "Accuse Peacock with the Dagger in the Hall" in window  # Plum has been shown
    await window.press("down", "enter", "enter", "enter")
    await window.shows("Your own sheet rules out Plum!")
    await window.press("enter")  # on No
    await window.press("left", "left", "down", "down", "enter", "up", "up", "enter", *["down"] * 4)
    await window.press("enter")
    await window.shows("Accuse White with the Wrench in the Study?")
    assert "rules out" not in window
    await window.press("y")
    assert (await bob.next(Accused)).right
    await window.shows("You won!")


async def test_showing_marks_and_prefers_the_card_that_they_have_seen(screens):
    window, bob, cat = await screens.known_game(first=2, options=SPEED)
    await move(cat, Suggest("white", "wrench", "ballroom"))
    await window.shows("Show Cat a card", "seen by nobody")
    assert (window.screen.bells, window.screen.title) == (1, "(!) Answer - Clue")
    await window.press("enter")
    await move(cat, EndTurn())
    await ask_about_plum(window, bob)
    await window.press("enter", "enter")
    await move(bob, Suggest("white", "wrench", "study"))
    await move(bob, EndTurn())
    await move(cat, Suggest("mustard", "wrench", "ballroom"))
    await window.shows("Show Cat a card")
    assert "has seen it" in line_of(window, "► Ballroom")
    assert "seen by nobody" in line_of(window, "│   Mustard")


async def test_what_you_type_into_chat_never_answers_a_dialog(screens, monkeypatch):
    window, _, cat = await screens.known_game(first=2, options=SPEED)
    monkeypatch.setattr(display, "GRACE_SECONDS", math.inf)
    await window.type("cback ")
    await move(cat, Suggest("mustard", "wrench", "ballroom"))
    await window.shows("Show Cat a card", "you are needed")
    await window.type("in a bit\r\r \r")
    assert (await cat.next(Chat)).text == "back in a bit"
    await window.table.send(Say("so all that the keys sent has been answered"))
    assert window.view.may.show

    monkeypatch.setattr(display, "GRACE_SECONDS", 0)
    await window.press("down", "enter")
    await window.shows("You showed the Ballroom")


async def test_a_question_that_was_put_aside_comes_back(screens):
    window, _, cat = await screens.known_game(SMALL, first=2, options=SPEED)
    await move(cat, Suggest("mustard", "wrench", "study"))
    await window.shows("seen by nobody")
    await window.press("escape")
    assert "seen by nobody" not in window
    await window.press("enter", "enter")
    await window.shows("You showed Mustard")


async def test_a_clue_card_stays_while_the_game_goes_on(screens):
    options = {"clue_cards": True}
    window, bob, _ = await screens.known_game(first=1, dice=((1, 2),), options=options)
    await move(bob, Roll())
    await move(bob, Stay())
    await window.shows("╭─ Clue card", "seen it")
    await bob.send(Say("hmm"))
    await window.shows("Bob: hmm", "╭─ Clue card")


async def test_a_bouncing_key_rolls_once(screens):
    window, _, _ = await screens.known_game()
    await window.shows("Roll the dice")
    await window.type("rr")
    await window.table.send(Say("done"))
    await window.shows("Ann: done", "You rolled 12. Go to")


async def test_commands_complete_and_say_what_is_wrong(screens):
    window, _, _ = await screens.known_game()
    await window.type(":stay\r")
    await window.shows("roll the dice first")
    await window.type(":rol\t\r")
    await window.shows("You rolled 12")
    await window.type(":go ha")
    await window.press("tab", "enter")
    await window.shows("You are in the Hall")
    await window.press(":", "up")
    assert ":go hall" in window.row(-1)


async def test_being_called_into_a_room_is_told_and_you_may_stay_and_suggest(screens):
    window, bob, cat = await screens.known_game(first=1)
    for step in (Roll(), Move("dining_room"), Suggest("scarlett", "rope")):
        await move(bob, step)
    await move(cat, Show("rope"))
    await window.shows("Your token has moved.")
    await move(bob, EndTurn())
    for step in (Roll(), Stay()):
        await move(cat, step)
    await window.shows("Roll the dice")
    await window.press("enter")
    await window.shows("Or stay, and suggest in the Dining Room.")
    await window.press("s")
    await window.shows("You are in the Dining Room. Make a suggestion?")
