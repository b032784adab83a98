"""The commands that read a record: `clue verify` and `clue replay`."""

import sys
from pathlib import Path

import click

from clue_client.cli import flags


def read_record_file(path: Path | None) -> bytes:
    """With no path, the record of the latest game that this person finished."""
    from clue_client.environment import default_profile
    from clue_client.storage.past_games import past_games
    from clue_protocol.errors import Unreadable
    from clue_protocol.fairness.record import LARGEST_RECORD

    if path is None:
        records = default_profile().records
        if games := past_games(records):
            return records.read(games[0].file_name)
        raise Unreadable("You have finished no game yet. Play one, or name a record.")
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {path}: {error.strerror}.") from None


@click.command()
@click.argument("record", type=click.Path(path_type=Path))
def verify(record: Path) -> None:
    """Audit a finished game. Exit status 0: it holds; 1: it does not; 2: unreadable."""
    from clue_protocol.fairness.audit import audit_record

    audit, _ = audit_record(read_record_file(record))
    click.echo("\n".join([audit.summary, *audit.notes]))
    if audit.code:
        click.echo(f"Game code:     {audit.code}\nReferee's key: {audit.referee_key}")
        click.echo("Anyone can sign an invented game, so compare these with a player's.")
    sys.exit(0 if audit.ok else 1)


@click.command()
@click.argument("record", type=click.Path(path_type=Path), required=False)
@click.option("--seat", metavar="NAME", help="See it as this player did, not with all cards up.")
@flags.drawing
def replay(record: Path | None, seat: str | None, text: bool, ascii_only: bool) -> None:
    """Step through a finished game, by default the latest."""
    import asyncio

    from clue_client.actions.moves import read_seat
    from clue_client.review.past_games import replayable
    from clue_client.ui.own_terminal import has_terminal, own_console, own_terminal
    from clue_protocol.view import View

    audit, events = replayable(read_record_file(record))
    eyes = read_seat(seat, View(events[:1])) if seat else None
    if text or not has_terminal():
        from clue_client.ui.lines.replay import retell

        asyncio.run(retell(events, audit, eyes, own_console()))
    else:
        from clue_client.ui.screen import run_replay

        async def show() -> None:
            with own_terminal() as terminal:
                await run_replay(events, audit, eyes, terminal, ascii_only=ascii_only)

        asyncio.run(show())
