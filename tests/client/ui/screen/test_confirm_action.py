"""The question that an action asks, on the full screen."""

from clue_client import Leave
from tests.client.ui.screen.emulator import SMALL
from tests.live import person, until


async def test_a_removal_closes_if_they_go_and_can_lock_the_table(live, screens):
    ann, bob, _, dan = await live.lobby(4)
    window = screens.at(ann, SMALL)
    await window.shows("Way to play")
    await window.type(":remove Dan\r")
    await window.shows("Send Dan away?")
    await dan.send(Leave())
    await window.until(lambda: "Send Dan away?" not in window)

    await window.type(":remove Cat\r")
    await window.shows("Send away, and lock the table")
    await window.press("down", "enter")
    await until(bob, lambda view: view.lobby and view.lobby.locked and not person(view, "Cat"))
