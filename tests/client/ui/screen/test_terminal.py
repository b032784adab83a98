"""Sizes, colours, and the terminal itself."""

import random
import signal
import sys

import pytest

from clue_client import Rig, Start, Suggested
from clue_client.ui.screen.screens.game import GameScreen
from tests.client.ui.screen.emulator import KEYS, LARGE, SMALL
from tests.client.ui.screen.process import Process

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


async def test_the_panes_follow_the_window_s_size(screens):
    window, _, _ = await screens.known_game(LARGE)
    await window.shows("Players", "Your hand", "Your sheet", "Story", "Chat", "CONSERVATORY")
    await window.resize(SMALL)
    await window.until(lambda: "Your sheet" not in window and "? help" in window.row(-1))
    assert all(token in window for token in ("Sc", "Mu", "Pe", "Pl", "Gr", "Wh", "KITCHEN"))
    await window.press("n")
    assert "Scarlett" in window.row(1)
    assert "Study" in window.row(21)


async def test_a_window_too_small_for_the_board_is_played_from_the_list_of_rooms(screens):
    window, bob, _ = await screens.known_game((44, 16))
    await window.press("enter")
    await window.shows("► Lounge")
    await window.press("enter")
    await window.shows("You are in the Lounge")
    await window.press("enter", "down", "enter", "enter")
    assert (await bob.next(Suggested)).cards == ("plum", "dagger", "lounge")


async def test_without_colour_tokens_and_choices_are_reversed(screens):
    window, _, _ = await screens.known_game(colour=False)
    await window.press("enter")
    await window.shows("► Lounge")
    for text in ("Pl· ", "► Lounge", "You rolled 12. Go"):
        assert window.cell(*window.find(text)).reverse
    assert not window.cell(*window.find("• Hall")).reverse
    assert "38;5" not in window.written


@pytest.mark.parametrize("seed", range(2))
async def test_no_keys_or_clicks_at_any_size_break_it(screens, live, seed):
    [table] = await live.lobby(1, seed + 1, Rig(seed=seed), clue_cards=True)
    window, chance = screens.at(table, SMALL), random.Random(seed)
    await table.send(Start())
    await window.shows("Your hand")
    keys = [*KEYS.keys() - {"ctrl-c"}, *"nctm?:ashwlxp山", *["enter"] * 9, *["escape"] * 3]
    sizes = [(1, 1), (12, 5), (40, 12), (79, 23), SMALL, (100, 30), (120, 24), (90, 40)]
    for _ in range(80):
        if window.running.done():  # chance found the way out
            break
        if "Leave this table?" in window:
            await window.press("n")
        elif chance.random() < 0.15:
            await window.resize(chance.choice(sizes))
        elif chance.random() < 0.15:
            await window.click(*map(chance.randrange, (window.screen.columns, window.screen.lines)))
        else:
            await window.press(chance.choice(sorted(keys)))
    await window.close()
    assert window.running.cancelled() or window.running.exception() is None


async def test_a_bug_restores_the_terminal_before_it_is_raised(screens, monkeypatch):
    window, _, _ = await screens.known_game()
    monkeypatch.setattr(GameScreen, "draw", lambda *_: 1 / 0)
    await window.press("x")
    with pytest.raises(ZeroDivisionError):
        await window.running
    assert window.left == [False]
    assert "\x1b[?1049l" in window.written


@posix_only
@pytest.mark.parametrize("ending", ["keys", "kill"])
async def test_the_command_leaves_a_real_terminal_as_it_found_it(ending):
    import termios

    clue = await Process(SMALL).start("play", "--name", "Ann", "--character", "any")
    try:
        await clue.shows("BALLROOM", "Tip")
        assert not termios.tcgetattr(clue.slave)[3] & termios.ECHO
        if ending == "keys":
            clue.press("ctrl-c")
            await clue.shows("Leave this table?")
            clue.press("y")
        else:
            clue.process.send_signal(signal.SIGTERM)
        await clue.shows("unfinished game is saved")
        assert await clue.process.wait() == 0
        assert termios.tcgetattr(clue.slave)[3] & termios.ECHO
        assert clue.written.index("\x1b[?1049l") < clue.written.index("unfinished game is saved")
    finally:
        await clue.close()
