"""The commands for practice: `clue learn` and `clue puzzle`."""

from datetime import date, datetime
from functools import partial
from typing import Any

import click

from clue_client.cli import flags
from clue_client.cli.play import run_alone
from clue_client.cli.player_command import PlayerCommand, flag
from clue_protocol.phrases import msg


@click.command(cls=PlayerCommand)
@flags.drawing
@flags.browser(msg("Learn in your browser, not in the terminal."))
def learn(**given: Any) -> None:
    from clue_client.launch.practice import to_lesson

    run_alone(given, to_lesson)


@click.command(cls=PlayerCommand)
@flag(
    "--date",
    "when",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help=msg("That day's puzzle, not today's."),
)
@flag("--seed", metavar="S", help=msg("The puzzle that these letters or digits make."))
@flag(
    "--level",
    type=click.Choice(["easy", "medium", "hard"]),
    help=msg("Default: the day's, or with --seed medium."),
)
@flags.drawing
@flags.browser(msg("Solve it in your browser, not in the terminal."))
@flag("--json", "as_json", is_flag=True, help=msg("Print it, with its answer, and exit."))
def puzzle(
    when: datetime | None, seed: str | None, level: Any, as_json: bool, **given: Any
) -> None:
    import json

    from clue_client.launch.practice import to_days_puzzle, to_seeds_puzzle
    from clue_client.practice.puzzle_maker import daily_puzzle, make_puzzle

    if when and seed is not None:
        raise click.UsageError(msg("Give --date or --seed, not both."))
    day = when.date() if when else date.today()
    if as_json:
        made = daily_puzzle(day, level) if seed is None else make_puzzle(seed, level or "medium")
        click.echo(json.dumps({"level": made.level, "log": made.log(), "envelope": made.envelope}))
    elif seed is None:
        run_alone(given, partial(to_days_puzzle, day=day, level=level))
    else:
        run_alone(given, partial(to_seeds_puzzle, seed=seed, level=level or "medium"))
