"""The full screen in other languages, at its smallest size."""

import pytest

from clue_client import EndTurn, Rename, Rig, Start, Suggest, Suggested
from clue_client.actions.catalogue import ACTIONS
from clue_client.text.catalogues import languages
from clue_client.text.translator import translator_for
from clue_client.ui.screen.dialogs.suggest import list_widths
from clue_client.ui.screen.panes.sheet import BRIEF_LEGEND
from clue_client.ui.screen.widgets.spans import NO_BREAK
from clue_protocol.cards import CARDS, KINDS, label
from clue_protocol.phrases import msg, msg_in
from tests.client.ui.screen.emulator import LARGE, SMALL
from tests.live import ENVELOPE, HANDS, move

every_language = pytest.mark.parametrize("language", languages())


async def game_in(language, live, screens, help_level="notes", **options):
    """Returns Ann's window, with her turn about to begin."""
    ann, *_ = await live.lobby(3, rig=Rig(seed=1, first=0), **options)
    window = screens.at(ann, SMALL, language=language, help_level=help_level)
    await ann.send(Start())
    await window.until(lambda: ann.view.prompt)
    await window.shows(translator_for(language)(label(ann.view.hand[0])))
    return window


def drawn(text):
    return text.replace(NO_BREAK, " ")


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


@every_language
async def test_keys_commands_and_the_legend_fit(live, screens, language):
    window, words = await game_in(language, live, screens, "full"), translator_for(language)
    await window.press("enter")
    await window.until(lambda: words(msg_in("key", "square")) in window.row(-1))
    for does in ("go", "room", "square", "stay", "sheet", "hint", "chat", "help"):
        assert words(msg_in("key", does)) in window.row(-1)

    await window.resize(LARGE)
    await window.shows(*(drawn(words(line)) for line in BRIEF_LEGEND))

    await window.resize((SMALL[0], 90))
    await window.type(":help all\r")
    helps = [drawn(words(action.help)) for action in ACTIONS.values()]
    await window.shows(*helps)
    column, _ = window.find(drawn(words(ACTIONS["accuse"].help)))
    second_column = {window.row(y)[column:].split("│")[0].rstrip() for y in range(90)}
    assert not set(helps) - second_column


@every_language
async def test_no_key_is_cut_short_at_the_ending(live, screens, language):
    window = await game_in(language, live, screens, rules="speed")
    await window.type(":abandon\r")
    await window.press("y")
    rematch = translator_for(language)(msg_in("key", "rematch"))
    await window.until(lambda: window.view.audit and f"r {rematch[:4]}" in window.row(-1))
    assert "…" not in window.row(-1)


@every_language
@pytest.mark.parametrize("note", ["envelope", "in a room", "face up", "yours", "ruled out"])
def test_every_note_fits_beside_every_card_in_a_picker(language, note):
    words = translator_for(language)
    widths = list_widths(words)
    for size, cards in zip(widths, KINDS.values(), strict=True):
        for card in cards:
            assert len(f"► {words(label(card))} {words(msg_in('beside a card', note))}") <= size


@every_language
async def test_the_recap_has_a_name_in_its_players_colour(live, screens, language):
    rig = Rig(seed=1, first=2, envelope=ENVELOPE, hands=HANDS)
    ann, _, cat = await live.lobby(3, rig=rig, rules="speed")
    window, words = screens.at(ann, SMALL, language=language), translator_for(language)
    await ann.send(Start())
    await move(cat, Suggest(*ENVELOPE))
    await move(cat, EndTurn())
    await window.shows(words(msg("So far")), " 1 Cat ")
    x, y = window.find(" 1 Cat ")
    name, verb = window.cell(x + 3, y), window.cell(x + 7, y)
    assert verb.fg != name.fg == window.cell(*window.find("Cat")).fg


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


async def test_a_long_row_of_the_lobby_goes_on_below_its_name(live, screens):
    ann, _ = await live.lobby(2, teams=True)
    await ann.send(Rename("Annemarie Schmidt"))
    window = screens.at(ann, SMALL, language="de")
    await window.shows("Annemarie", "Spielleitung")
