"""Other people's turns and the ending, on the screen."""

import pytest

from clue_client import Accuse, EndTurn, Show, Suggest
from clue_client.environment import default_profile
from clue_client.table import effects
from clue_protocol.cards import full_name
from tests.client.ui.screen.emulator import LARGE, SMALL
from tests.live import ENVELOPE, move

SPEED = {"options": {"rules": "speed"}, "dice": ()}


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_a_suggestion_is_staged_until_a_key_and_your_turn_opens_with_it(screens, size):
    window, bob, cat = await screens.known_game(size, first=1, effects=True, **SPEED)
    await move(bob, Suggest("green", "dagger", "hall"))
    await window.shows("Bob suggests", "Cat…")
    await window.press("x")
    assert "Bob suggests" not in window
    await move(cat, Show("green"))
    await window.shows("Cat shows Bob a card")
    await move(bob, EndTurn())
    await move(cat, Suggest(*ENVELOPE))
    await move(cat, EndTurn())
    await window.shows("So far", "Bob asked Green,", "Nobody showed.", "Make a suggestion")
    assert "╭" not in window
    x, y = window.find("White ")
    assert len({window.cell(column, y).bg for column in range(x, x + 40)}) > 1  # a new mark


async def test_an_accusation_stops_the_table_and_a_key_only_skips_it(screens, monkeypatch):
    monkeypatch.setattr(effects, "_LOOKING", 3600)
    monkeypatch.setattr(effects, "_FAR_BEHIND", 9999)
    window, bob, _ = await screens.known_game(SMALL, first=1, effects=True, **SPEED)
    await move(bob, Suggest(*ENVELOPE))
    await move(bob, Accuse(*ENVELOPE))
    await window.until(lambda: window.view.audit and "Bob accuses!" in window)
    assert "won" not in window and "Hands" not in window
    await window.press("q")
    await window.shows("Bob won!", f"It was {full_name(ENVELOPE[0])}", "Enter review")
    assert window.view.audit.code not in window
    await window.press("p")
    await window.shows(window.view.audit.code)


async def test_the_winner_is_cheered_with_no_key_pressed(screens, monkeypatch):
    monkeypatch.setattr(effects, "_LOOKING", 0)
    monkeypatch.setattr(effects, "_OPENING_A_CARD", 0)
    window, bob, _ = await screens.known_game(SMALL, first=1, effects=True, **SPEED)
    await move(bob, Suggest(*ENVELOPE))
    await move(bob, Accuse(*ENVELOPE))
    await window.shows("Bob won!")
    await window.until(lambda: "▪" in window)
    assert "░░ ? ░░" not in window


async def test_the_menu_turns_effects_off_and_that_is_remembered(screens):
    window, _, _ = await screens.known_game(effects=True)
    await window.press("m", "down", "right")
    assert "◄ off ►" in window.row(window.find("Effects")[1])
    assert default_profile().settings.effects is False
