"""Keyboards, backgrounds and job control."""

import asyncio
import os
import signal
import sys

import pytest

from clue_client import Suggested
from clue_client.ui.screen.widgets import background, theme
from clue_client.ui.screen.widgets.terminal import Terminal
from tests.client.ui.screen import emulator
from tests.client.ui.screen.process import Process

SPEED = {"rules": "speed"}


def contrast(*colours):
    """WCAG 2's ratio."""

    def luminance(colour):
        parts = (part / 255 for part in bytes.fromhex(colour))
        linear = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return sum(w * p for w, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def least_contrast(window, behind):
    """Of all that is written on the terminal's own background."""
    cells = (cell for row in window.screen.buffer.values() for cell in row.values())
    inks = {cell.fg for cell in cells if cell.bg == "default" and cell.data.strip()}
    return min(contrast(ink, behind) for ink in inks - {"default"})


def test_every_ink_reads_on_its_background():
    def least(palette, behind):
        inks = (style.split()[0] for style in palette.values())
        return min(contrast(ink[1:], behind) for ink in inks if ink.startswith("#"))

    assert theme._ON_ANY.keys() == theme._ON_DARK.keys()
    assert least(theme._ON_ANY, "ffffff") >= 4.5 and least(theme._ON_ANY, "000000") >= 4
    assert least(theme._ON_DARK, "000000") >= 4.5


@pytest.mark.parametrize("ending", ["\x07", "\x1b\\"])
@pytest.mark.parametrize("behind", ["ffffff", "000000"])
async def test_the_colours_follow_the_terminal_s_answer(screens, monkeypatch, behind, ending):
    monkeypatch.setattr(emulator, "Terminal", lambda *ends, is_dark: Terminal(*ends))
    window, _, _ = await screens.known_game()
    await window.shows("Roll the dice")
    assert window.written.count(background.QUERY) == (sys.platform != "win32")
    await window.type(f"\x1b]11;rgb:{behind[:4]}/{behind[:4]}/{behind[:4]}{ending}")
    assert least_contrast(window, behind) >= 4.5
    await window.press("c")  # and none of the answer was taken for a key, such as r for roll
    assert "Say:" in window and "Roll the dice" in window


async def test_shortcuts_go_by_the_key_s_place_but_chat_keeps_its_letters(screens):
    window, _, _ = await screens.known_game()
    await window.shows("Roll the dice")
    await window.press("с")  # the Cyrillic letter on the key C
    await window.type("привет")
    assert "Say: привет" in window
    await window.press("enter", "К")
    await window.shows("You rolled 12")


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        (("w", "c", "h"), ("white", "candlestick", "hall")),
        (("pp", "rr", "k"), ("peacock", "rope", "kitchen")),
        (("peacock", "candlestick", "lounge"), ("peacock", "candlestick", "lounge")),
    ],
)
async def test_letters_jump_in_the_picker(screens, typed, cards):
    window, bob, _ = await screens.known_game(options=SPEED)
    await window.shows("Make a suggestion")
    await window.press("enter")
    for letters in typed:
        await window.type(letters)
        await window.press("enter")
    assert (await bob.next(Suggested)).cards == cards


async def test_the_lobby_takes_clicks_and_still_lets_the_invite_be_selected(live, screens):
    [ann] = await live.lobby(1)
    window = screens.at(ann)
    await window.shows("Start the game", "clue join")
    assert window.reports_clicks
    await window.click(*window.find("clue join"))
    await window.until(lambda: not window.reports_clicks)
    assert "clue join" in window
    await window.press("escape")
    await window.click(*window.find("Add a bot"))
    await window.shows("A bot normal")
    await window.click(*window.find("Start the game"))
    await window.shows("Your hand")


@pytest.mark.skipif(sys.platform == "win32", reason="needs job control")
@pytest.mark.parametrize(("flags", "ready"), [((), "BALLROOM"), (("--text",), "You can: roll")])
async def test_ctrl_z_gives_the_terminal_back_until_the_job_is_continued(flags, ready):
    import termios

    def echoes():
        return termios.tcgetattr(clue.slave)[3] & termios.ECHO

    pace = ("--bot-seconds", "0", "--players", "2", "--name", "Ann", "--character", "scarlett")
    clue = await Process(emulator.SMALL).start("play", *pace, "--first-turn", "scarlett", *flags)
    try:
        await clue.until(lambda: ready in clue and not echoes())
        clue.press("\x1a")
        await clue.shows("Type fg")
        stopped = await asyncio.to_thread(os.waitid, os.P_PID, clue.process.pid, os.WSTOPPED)
        assert stopped.si_status == signal.SIGTSTP and echoes()
        assert clue.written.count("\x1b[?1049h") == clue.written.count("\x1b[?1049l")
        clue.screen.reset()
        clue.write("")
        clue.process.send_signal(signal.SIGCONT)
        await clue.until(lambda: (">" if flags else ready) in clue and not echoes())
    finally:
        clue.process.send_signal(signal.SIGCONT)
        await clue.close()
