"""The command that lists past games: `clue games`."""

import sys
from typing import TYPE_CHECKING

import click

from clue_client.cli import flags

if TYPE_CHECKING:
    from clue_client.storage.records import Records


@click.command()
@click.option("--json", "as_json", is_flag=True, help="For scripts.")
@flags.drawing
def games(as_json: bool, text: bool, ascii_only: bool) -> None:
    """List past games and the standings, and replay any."""
    from clue_client.environment import default_profile
    from clue_client.review.past_games import history_lines
    from clue_client.storage.past_games import past_games

    records = default_profile().records
    if as_json:
        click.echo(_as_json(records))
    elif sys.stdin.isatty() and sys.stdout.isatty():
        _browse(records, text, ascii_only)
    else:  # without loading a front end, which takes longer than the list does
        click.echo("\n".join(history_lines(past_games(records))))


def _as_json(records: "Records") -> str:
    import json
    from dataclasses import asdict

    from clue_client.review.past_games import standings
    from clue_client.storage.past_games import past_games

    found = past_games(records)
    listed = [
        {
            "record": str(game.path),
            "date": str(game.date),
            "players": game.players,
            "winner": game.winner,
            "turns": game.turns,
        }
        for game in found
    ]
    return json.dumps({"games": listed, "standings": [*map(asdict, standings(found))]})


def _browse(records: "Records", text: bool, ascii_only: bool) -> None:
    import asyncio
    from contextlib import suppress

    from clue_client.launch.asker import Cancelled
    from clue_client.ui.own_terminal import has_terminal, own_console, own_terminal

    async def browse() -> None:
        if text or not has_terminal():
            from clue_client.ui.lines.past_games import list_past_games

            await list_past_games(records, own_console())
        else:
            from clue_client.ui.screen.screens.past_games import run_past_games

            with own_terminal() as terminal:
                await run_past_games(records, terminal, ascii_only=ascii_only)

    with suppress(Cancelled):
        asyncio.run(browse())
