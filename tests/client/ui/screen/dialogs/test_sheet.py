import pytest

from clue_client import EndTurn, Show, Suggest
from tests.client.ui.screen.emulator import LARGE, SMALL
from tests.live import move

SPEED = {"rules": "speed"}


def marks(window, card):
    """The cells of a card's row, on a large screen."""
    left = window.find("Your sheet")[0]
    rows = (window.row(y)[left + 1 :] for y in range(25))
    return next(row.removeprefix(card).split() for row in rows if row.startswith(card))


async def one_round(window, bob, cat):
    await move(bob, Suggest("green", "rope", "ballroom"))
    await move(cat, Show("rope"))
    await move(bob, EndTurn())
    await move(cat, Suggest("mustard", "wrench", "study"))
    await window.shows("Show Cat a card")
    await window.press("enter")
    await window.shows("You showed Mustard")


@pytest.mark.parametrize(
    ("level", "mustard", "green"),
    [
        ("manual", "· · ○ ·", "· · · ?"),
        ("facts", "✓ · ○ ·", "× · 1 ?"),
        ("notes", "✓ × ○ ×", "× · 1 ?"),
        ("full", "✓ × ○ ×", "× · 1 16%"),
    ],
)
async def test_the_sheet_is_marked_as_far_as_the_level_of_help(screens, level, mustard, green):
    window, bob, cat = await screens.known_game(first=1, options=SPEED, help_level=level)
    await one_round(window, bob, cat)
    await window.until(lambda: marks(window, "Green") == green.split())
    assert marks(window, "Mustard") == mustard.split()


async def test_the_owner_s_cap_holds(screens):
    window, _, _ = await screens.known_game(options={"max_help": "manual"}, help_level="full")
    await window.press("n", "l", "w")
    assert "help: manual" in window
    assert "gives no reasons" in window


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_a_cell_has_its_numbers_odds_and_reason(screens, size):
    window, bob, cat = await screens.known_game(size, first=1, options=SPEED, help_level="full")
    await one_round(window, bob, cat)
    await window.press("n", *["down"] * 4, "left")
    await window.shows("Green with Cat: Not known yet", "%", "suggestion 1")
    await window.press("up", "up", "up", "w")
    await window.shows("Has seen", "Cat does not hold Mustard")


async def test_your_own_marks_survive_a_restart(screens, live):
    window, _, _ = await screens.known_game()
    await window.press("n", "down", "down", "x", "left", "space", "down", "y", "backspace")
    await window.close()
    await live.drop(window.table)
    again = screens.at(await live.join(window.table, "Ann"))
    await again.shows("Your sheet", "Roll the dice")
    assert marks(again, "Peacock") == ["×", "·", "✓", "×"]
    assert marks(again, "Plum") == ["×", "·", "·", "?"]
    assert again.screen.bells == 0


async def test_two_players_have_a_column_for_the_rooms(screens, live):
    ann, _ = await live.game(2)
    await live.drop(ann)
    window = screens.at(await live.join(ann, "Ann"))
    await window.shows("Your sheet")
    assert window.row(1)[78:].split() == ["Who", "You", "Bob", "Rooms", "Env"]
    assert "\n".join(map(window.row, range(26))).count("[?]") == 4
