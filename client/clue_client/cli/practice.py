"""The commands for practice: `clue learn` and `clue puzzle`."""

import json
from datetime import date, datetime
from functools import partial
from typing import Any

import click

from clue_client.cli import flags
from clue_client.cli.play import run_alone


@click.command()
@flags.drawing
@flags.browser("Learn in your browser, not in the terminal.")
def learn(**given: Any) -> None:
    """Learn to play, in five minutes."""
    from clue_client.launch.practice import to_lesson

    run_alone(given, to_lesson)


@click.command()
@click.option(
    "--date",
    "when",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="That day's puzzle, not today's.",
)
@click.option("--seed", metavar="S", help="The puzzle that these letters or digits make.")
@click.option(
    "--level",
    type=click.Choice(["easy", "medium", "hard"]),
    help="Default: the day's, or with --seed medium.",
)
@flags.drawing
@flags.browser("Solve it in your browser, not in the terminal.")
@click.option("--json", "as_json", is_flag=True, help="Print it, with its answer, and exit.")
def puzzle(
    when: datetime | None, seed: str | None, level: Any, as_json: bool, **given: Any
) -> None:
    """Solve today's puzzle."""
    from clue_client.launch.practice import to_days_puzzle, to_seeds_puzzle
    from clue_client.practice.puzzle_maker import daily_puzzle, make_puzzle

    if when and seed is not None:
        raise click.UsageError("Give --date or --seed, not both.")
    day = when.date() if when else date.today()
    if as_json:
        made = daily_puzzle(day, level) if seed is None else make_puzzle(seed, level or "medium")
        click.echo(json.dumps({"level": made.level, "log": made.log(), "envelope": made.envelope}))
    elif seed is None:
        run_alone(given, partial(to_days_puzzle, day=day, level=level))
    else:
        run_alone(given, partial(to_seeds_puzzle, seed=seed, level=level or "medium"))
