"""The commands for finished games: `clue games`, `verify`, `replay` and `review`."""

import sys
from pathlib import Path

import click

from clue_client.cli import flags


@click.command()
@click.option("--json", "as_json", is_flag=True, help="For scripts.")
@flags.drawing
def games(as_json: bool, text: bool, ascii_only: bool) -> None:
    """List past games and the standings, and replay any."""
    from clue_client.environment import default_profile
    from clue_client.ui.records import show_games

    show_games(default_profile(), as_json, text, ascii_only)


@click.command()
@click.argument("record", type=click.Path(path_type=Path))
def verify(record: Path) -> None:
    """Audit a finished game. Exit status 0: it holds; 1: it does not; 2: unreadable."""
    from clue_client.ui.records import print_audit

    sys.exit(0 if print_audit(record) else 1)


@click.command()
@click.argument("record", type=click.Path(path_type=Path), required=False)
@click.option("--seat", metavar="NAME", help="See it as this player did, not with all cards up.")
@flags.drawing
def replay(record: Path | None, seat: str | None, text: bool, ascii_only: bool) -> None:
    """Step through a finished game, by default the latest."""
    from clue_client.environment import default_profile
    from clue_client.ui.records import show_replay

    show_replay(default_profile(), record, seat, text, ascii_only)


@click.command()
@click.argument("record", type=click.Path(path_type=Path), required=False)
@click.option("--seat", metavar="NAME", help="Whose game to review. By default, yours.")
@click.option("--json", "as_json", is_flag=True, help="Print each seat's answers left, as JSON.")
@flags.drawing
def review(
    record: Path | None, seat: str | None, as_json: bool, text: bool, ascii_only: bool
) -> None:
    """Learn from a finished game, by default the latest."""
    from clue_client.environment import default_profile
    from clue_client.ui.records import show_review

    show_review(default_profile(), record, seat, as_json, text, ascii_only)
