"""The dialog with this browser's rating, its curve, and its recent games."""

import asyncio
from functools import partial

from clue_client.practice.progress import RECENT_GAMES, Progress
from clue_client.review.past_games import NO_GAMES, describe_result, players_and_levels
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.regions.dialogs import dialog
from clue_client.ui.web.rendering import Part
from clue_client.ui.web.table_state import TableState
from clue_protocol.phrases import joined, msg

_WIDTH, _HEIGHT = 300, 80  # of the curve, in the SVG's units


def past_games_button(state: TableState, actions: Actions) -> Button:
    return actions.button(msg("Your rating and past games"), "past-games", partial(_open, state))


async def _open(state: TableState) -> None:
    progress = await asyncio.to_thread(Progress, state.profile)
    await asyncio.to_thread(progress.study_recent)
    state.open(partial(_draw, progress))


def _draw(progress: Progress, state: TableState, actions: Actions) -> Part:
    heights = progress.heights
    points = (
        f"{_WIDTH * at / (len(heights) - 1):.1f},{_HEIGHT * (1 - height):.1f}"
        for at, height in enumerate(heights)
    )
    games = [
        (game.date, describe_result(game), players_and_levels(game), progress.about(game))
        for game in progress.games[:RECENT_GAMES]
    ]
    headline = joined([progress.headline, progress.advice, progress.left_out])
    return dialog(
        state,
        actions,
        "past_games",
        msg("Past games"),
        headline=headline if games or headline else NO_GAMES,
        curve=progress.curve,
        points=" ".join(points),
        description=progress.curve_in_words,
        games=games,
    )
