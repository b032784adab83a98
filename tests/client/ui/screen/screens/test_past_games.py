"""The list of past games, from the start screen."""

import shutil
from functools import partial

from clue_client.environment import default_profile
from clue_client.launch.launcher import Launcher, StartMenu
from clue_client.launch.settings import LaunchSettings
from clue_client.ui.screen import run_app
from clue_client.ui.screen.screens.past_games import run_past_games
from tests.client.ui.screen.emulator import SMALL, with_terminal
from tests.command import ROOT


async def test_enter_replays_a_past_game_and_leads_back_to_the_list(screens):
    record = default_profile().disk_folder("records") / "2026-03-01-X.jsonl"
    shutil.copy(ROOT / "tests/stored/v1/record-standard.jsonl", record)
    default_profile().settings.remember(name="Ann")
    launcher = Launcher(LaunchSettings(default_profile()))
    window = screens.open(with_terminal(partial(run_app, launcher, StartMenu())), SMALL)
    await window.shows("Past games", "Your rating is", "bots would suit you next.")
    await window.click(*window.find("Past games"))
    await window.shows("Standings", "1 win in 1 game", "► 1 Mar 2026  Ann, Bob")
    await window.shows("▁█", "You accused")
    await window.press("v")
    await window.shows("Answers left")
    await window.press("q")
    await window.press("enter")
    await window.shows("Turn 1 of")
    await window.press("q")
    record.unlink()
    await window.press("enter")
    await window.shows("Cannot read")
    await window.press("q")
    await window.shows("Host a table")


async def test_the_review_of_a_past_game_opens_on_the_persons_own_seat(screens):
    profile = default_profile()
    record = profile.disk_folder("records") / "2026-03-01-X.jsonl"
    shutil.copy(ROOT / "tests/stored/v1/record-standard.jsonl", record)
    profile.settings.remember(name="Cat")  # Ann won
    window = screens.open(with_terminal(partial(run_past_games, profile, ascii_only=False)), SMALL)
    await window.shows("Standings")
    await window.press("v")
    await window.shows(" saw it.")
    assert "As Cat saw it." in window.text
