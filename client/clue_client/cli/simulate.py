"""The command `clue simulate`, which plays bots against each other with no network."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from clue_client.cli import arena_flags, option_flags

if TYPE_CHECKING:
    from clue_protocol.options import OptionChanges


@click.command(cls=option_flags.TableCommand)
@click.option(
    "--players",
    required=True,
    metavar="BOT,BOT,...",
    help="Two to six of easy, normal, hard, file.py, file.py:Class, module:Class and exec:COMMAND.",
)
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True, metavar="N")
@arena_flags.seed
@option_flags.table
@click.option(
    "--records",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save each game's record in this folder.",
)
@arena_flags.as_json
@click.option("--cores", type=click.IntRange(1, 256), metavar="N", help="Use this many, not all.")
@click.option(
    "--max-turns",
    type=click.IntRange(1, 2000),
    default=1000,
    show_default=True,
    metavar="N",
    help="Stop a game, with no winner, after this many turns in all.",
)
@arena_flags.move_seconds
@click.option(
    "--balanced",
    is_flag=True,
    help="Play each deal in several seatings, so that neither cards nor neighbours favour a bot.",
)
@click.option(
    "--debug",
    is_flag=True,
    help="Run the bots in this process, with tracebacks, breakpoint() and no time limit.",
)
@click.option("--strict", is_flag=True, help="Stop at a forfeit, with exit status 1.")
def simulate(
    players: str,
    games: int,
    seed: int | None,
    options: "OptionChanges",
    records: Path | None,
    as_json: bool,
    cores: int | None,
    max_turns: int,
    move_seconds: float,
    balanced: bool,
    debug: bool,
    strict: bool,
) -> None:
    from clue_client.arena import Contest
    from clue_client.arena.run import any_seed
    from clue_client.ui.contest import run_contest
    from clue_protocol.options import Options

    contest = Contest(
        bots=tuple(spec.strip() for spec in players.split(",")),
        games=games,
        seed=any_seed() if seed is None else seed,
        options=options.applied_to(Options()),
        most_turns=max_turns,
        move_seconds=move_seconds,
        records=records is not None,
        balanced=balanced,
    )
    standings = run_contest(
        contest, records=records, cores=cores, debug=debug, strict=strict, as_json=as_json
    )
    if strict and standings.forfeits:
        sys.exit(1)
