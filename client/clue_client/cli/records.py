"""The commands for finished games: `clue games`, `verify`, `replay` and `review`."""

import sys
from pathlib import Path

import click

from clue_client.cli import flags
from clue_client.cli.player_command import PlayerCommand, flag
from clue_protocol.phrases import msg

_RECORD = click.Path(readable=False, path_type=Path)  # the command says why it cannot be read


@click.command(cls=PlayerCommand)
@flag("--json", "as_json", is_flag=True, help=msg("For scripts."))
@flags.drawing
def games(as_json: bool, text: bool, ascii_only: bool) -> None:
    from clue_client.environment import default_profile
    from clue_client.ui.records import show_games

    show_games(default_profile(), as_json, text, ascii_only)


@click.command(
    cls=PlayerCommand,
    help=msg(
        "Check that a finished game was fair.\n\n"
        "Exit status 0: it was; 1: it was not; 2: the record cannot be read."
    ),
)
@click.argument("record", type=_RECORD)
def verify(record: Path) -> None:
    from clue_client.ui.records import print_audit

    sys.exit(0 if print_audit(record) else 1)


@click.command(cls=PlayerCommand)
@click.argument("record", type=_RECORD, required=False)
@flag("--seat", metavar="NAME", help=msg("See it as this player did, not with all cards up."))
@flags.drawing
def replay(record: Path | None, seat: str | None, text: bool, ascii_only: bool) -> None:
    from clue_client.environment import default_profile
    from clue_client.ui.records import show_replay

    show_replay(default_profile(), record, seat, text, ascii_only)


@click.command(cls=PlayerCommand)
@click.argument("record", type=_RECORD, required=False)
@flag("--seat", metavar="NAME", help=msg("Whose game to review. By default, yours."))
@flag("--json", "as_json", is_flag=True, help=msg("Print each seat's answers left, as JSON."))
@flags.drawing
def review(
    record: Path | None, seat: str | None, as_json: bool, text: bool, ascii_only: bool
) -> None:
    from clue_client.environment import default_profile
    from clue_client.ui.records import show_review

    show_review(default_profile(), record, seat, as_json, text, ascii_only)
