"""The full screen in other languages, at its smallest size."""

import pytest

from clue_client import Rig, Start, Suggested
from clue_client.text.translator import translator_for
from clue_protocol.cards import CARDS, label
from tests.client.ui.screen.emulator import SMALL


async def game_in(language, live, screens, **options):
    """Returns Ann's window, with her turn about to begin."""
    ann, *_ = await live.lobby(3, rig=Rig(seed=1, first=0), **options)
    window = screens.at(ann, SMALL, language=language)
    await ann.send(Start())
    await window.until(lambda: ann.view.prompt)
    await window.shows(translator_for(language)(label(ann.view.hand[0])))
    return window


def last(kind, window):
    return next((it for it in reversed(window.view.events) if isinstance(it, kind)), None)


@pytest.mark.parametrize(
    ("language", "rooms"),
    [
        ("de", ["│WINTERGARTEN│", " BILLARD ", "┌ ARBEITSZ. ─", "│≡ Arbeitsz. │"]),
        ("fr", ["BIBLIOTHÈQUE", "SALLE À MANGER", "PETIT SALON", "≡ Pt Salon"]),
        ("es", ["│INVERNADERO │", "│SALA DE BAILE │", " BILLAR ", "≡ Invernadero"]),
    ],
)
async def test_long_names_fit_the_board_and_the_sheet(live, screens, language, rooms):
    window = await game_in(language, live, screens)
    await window.shows(*rooms)
    await window.press("n")
    await window.shows(*(translator_for(language)(label(card)) for card in CARDS))


async def test_the_menu_changes_the_language_of_the_story_so_far(screens):
    window, *_ = await screens.known_game(options={"rules": "speed"})
    await window.type(":suggest plum dagger hall\r")
    await window.shows("You suggested Plum, Dagger, Hall.")
    await window.press("m")
    await window.click(*window.find("Language"))
    await window.press("escape")
    await window.shows("Deine Karten", "Bloom, Dolch, Halle")
    assert "Dagger" not in window


@pytest.mark.parametrize("typed", ["weiß rohr kü", "weiss rohr kuc", "wh wr kit"])
async def test_cards_are_picked_by_their_german_or_english_names(live, screens, typed):
    window = await game_in("de", live, screens, rules="speed")
    await window.press("enter")
    for name in typed.split():
        await window.type(f"{name}\r")
    await window.until(lambda: last(Suggested, window))
    assert last(Suggested, window).cards == ("white", "wrench", "kitchen")


@pytest.mark.parametrize("yes", ["j", "y"])
async def test_a_yes_is_typed_in_german_or_in_english(live, screens, yes):
    window = await game_in("de", live, screens, rules="speed")
    await window.type(":abbrechen\r")
    await window.shows("j ja", "n nein")
    await window.press(yes)
    await window.until(lambda: window.view.ended)


async def test_a_command_is_explained_and_run_in_german(live, screens):
    window = await game_in("de", live, screens, rules="speed")
    await window.type(":verdacht ")
    await window.shows("verdacht PERSON WAFFE")
    await window.type("bloom dolch küche\r")
    await window.until(lambda: last(Suggested, window))
    assert last(Suggested, window).cards == ("plum", "dagger", "kitchen")
