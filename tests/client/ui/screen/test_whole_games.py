"""Whole games by keyboard, by someone who presses only what the last line offers."""

import pytest

from clue_client import ClueDrawn, Rig, Start
from clue_client.environment import default_profile
from clue_client.table.alerts import TIPS
from clue_client.text.story import card_list, who
from clue_protocol.cards import full_name
from tests.client.ui.screen.emulator import LARGE, SMALL, muddle_through


async def played(live, screens, size, bots, options, **looks):
    [table] = await live.lobby(1, bots, Rig(seed=5), **options)
    window = screens.at(table, size, **looks)
    await table.send(Start())
    await window.shows("Your hand")
    await muddle_through(window, lambda: "p proof" in window)
    return window, table.view


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_a_first_game_ends_with_everything_opened(live, screens, size):
    window, view = await played(live, screens, size, 3, {}, tips_seen=set())
    assert any(asked.seat == view.you for asked in view.suggestions)
    assert view.you not in view.out
    assert default_profile().settings.tips_seen == set(TIPS)
    await window.until(lambda: "Could know" in window and "…" not in window)

    def row_of(seat):
        return next(
            row
            for row in window.text.split("\n")
            if row.lstrip().startswith(f"{who(view, seat)}  ")
        )

    for card in view.ended.envelope:
        assert full_name(card) in window
    assert card_list(view.ended.hands[1][:3]) in row_of(1)
    assert "turn " in row_of(view.ended.winner)
    assert view.audit.headline in window

    await window.press("q", "y")
    await window.running
    assert window.left == [False]
    printed = window.written.rpartition("\x1b[?1049l")[2]  # after the full screen has gone
    assert all(
        line in printed for line in (view.audit.headline, view.audit.code, view.audit.record)
    )


async def test_six_players_with_clue_cards_and_full_help_in_ascii(live, screens):
    looks = {"help_level": "full", "ascii_only": True}
    window, view = await played(live, screens, LARGE, 5, {"clue_cards": True}, **looks)
    assert any(isinstance(event, ClueDrawn) for event in view.events)
    await window.shows("s replay")
    await window.press("s", "down", "n", "escape", "?", "escape", "q")
    assert "p proof" in window
    assert window.written.isascii()


async def test_the_speed_rules_with_a_blank_sheet(live, screens):
    _, view = await played(live, screens, SMALL, 2, {"rules": "speed"}, help_level="manual")
    assert view.ended.winner is not None


async def test_a_player_who_is_out_skips_to_the_end_and_plays_again(live, screens):
    [table] = await live.lobby(1, 2, Rig(seed=5, first=0), rules="speed", bot_seconds=3600)
    window = screens.at(table)
    await table.send(Start())
    await window.shows("Make a suggestion")
    await window.type(":set bot_seconds 0\r")
    await window.press("enter", "enter", "enter", "enter")
    await muddle_through(window, lambda: "End your turn" in window and "╭" not in window)
    await window.type(":set bot_seconds 3600\r")
    await window.shows("bots now wait 3600 s")
    await window.press("a", "enter", "enter", "enter")
    await window.shows("Are you sure?")
    await window.press("y")
    await window.shows("Wrong!", "You alone see the envelope")
    await window.press("enter")
    await window.shows("You are out", "f skip to the end")
    await window.press("f")
    await window.shows("p proof", "won!")
    await window.press("r")
    await window.shows("At the table", "1 win")
    assert table.view.lobby.options.bot_seconds == 3600
