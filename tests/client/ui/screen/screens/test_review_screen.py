"""The review and its deduction, on the screen."""

import re
from functools import partial

import pytest

from clue_client import Accuse, Suggest
from clue_client.review import GameReview
from clue_client.ui.screen import run_review
from clue_protocol.fairness.audit import audit
from tests.client.ui.screen.emulator import LARGE, SMALL, with_terminal
from tests.client.ui.screen.screens.test_replay import short_game
from tests.live import ENVELOPE, move


def review(screens, size, ascii_only=False):
    events = short_game()
    run = partial(run_review, GameReview(events, 2), audit(events)[0], 2, ascii_only=ascii_only)
    return screens.open(with_terminal(run), size)


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_one_key_goes_to_the_turn_and_lights_each_steps_cells(screens, size):
    window = review(screens, size)
    await window.shows("You could have known on turn 3 of 5", "after turn 3 of 5", "✓ turn 3")
    await window.press("enter")
    await window.shows("Turn 3, as Cat saw it. Step 1 of", "Ann and Bob could not show")

    def lit():
        cells = ((x, y) for x in range(size[0] // 2 + 4) for y in range(size[1] - 2))
        return {y for x, y in cells if window.cell(x, y).bg == "ff8700"}

    rows = enumerate(window.text.splitlines())
    assert lit() == {y for y, row in rows if re.search("White +×", row)} != set()
    await window.press("end")
    assert "That leaves one answer" in window and len(lit()) == 3
    await window.press("enter", "left", "s")
    await window.shows("Turn 2 of 5, as Cat saw it", "Cat saw it")
    await window.press("q", "tab")
    await window.shows("As Ann saw it", "Ann could not have known yet")
    await window.press("q")
    await window.running


@pytest.mark.parametrize("size", [SMALL, (40, 12), (12, 5)])
async def test_it_is_drawn_in_ascii_and_in_any_window(screens, size):
    window = review(screens, size, ascii_only=True)
    await window.until(lambda: "it" in window.text or "leave" in window)
    await window.resize(SMALL)
    await window.shows("Enter deduction")
    assert "?" not in window.text.partition("turn 3 of 5")[2].partition("You could")[0]
    await window.resize(size)
    await window.press("right", "enter", "right", "end", "q", "q")
    await window.running
    assert window.written.isascii()


async def test_the_review_is_one_key_from_the_ending(screens):
    window, bob, _ = await screens.known_game(first=1, options={"rules": "speed"}, dice=())
    await move(bob, Suggest(*ENVELOPE))
    await move(bob, Accuse(*ENVELOPE))
    await window.shows("Enter review")
    await window.press("enter")
    await window.shows("Answers left", "What gave it away to Bob, on turn 1")
    await window.press("q")
    await window.shows("Bob won!")
