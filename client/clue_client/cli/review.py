"""The command `clue review`, which shows what could be learned from a finished game."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from clue_client.cli import flags

if TYPE_CHECKING:
    from clue_client.review import GameReview
    from clue_protocol.view import View


@click.command()
@click.argument("record", type=click.Path(path_type=Path), required=False)
@click.option("--seat", metavar="NAME", help="Whose game to review. By default, yours.")
@click.option("--json", "as_json", is_flag=True, help="Print each seat's answers left, as JSON.")
@flags.drawing
def review(
    record: Path | None, seat: str | None, as_json: bool, text: bool, ascii_only: bool
) -> None:
    """Learn from a finished game, by default the latest."""
    import asyncio

    from clue_client.actions.moves import read_seat
    from clue_client.cli.records import read_record_file
    from clue_client.review import GameReview
    from clue_client.review.past_games import replayable
    from clue_client.ui.own_terminal import has_terminal, own_terminal

    audit, events = replayable(read_record_file(record))
    game = GameReview(events)
    named = None if seat is None else read_seat(seat, game.view)
    if as_json:
        click.echo(asyncio.run(_as_json(game, named)))
        return
    eyes = _own_seat(game.view) if named is None else named
    if text or not has_terminal():
        click.echo(asyncio.run(_as_text(game, eyes)))
        return

    async def show() -> None:
        from clue_client.ui.screen.app import run_review

        with own_terminal() as terminal:
            await run_review(game, audit, eyes, terminal, ascii_only=ascii_only)

    asyncio.run(show())


def _own_seat(view: "View") -> int:
    from clue_client.environment import default_profile
    from clue_client.review import likely_seat

    return likely_seat(view, default_profile().settings.name)


async def _as_text(game: "GameReview", seat: int) -> str:
    return "\n".join([*await game.in_words(seat), *await game.deduction_in_words(seat)])


async def _as_json(game: "GameReview", only: int | None) -> str:
    import json

    await game.count()
    seats = [
        {"name": name, "envelopes": game.answers[seat], "could_know": game.could_know(seat)}
        for seat, name in enumerate(game.view.names)
        if only in (None, seat)
    ]
    return json.dumps({"seats": seats})
