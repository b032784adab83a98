"""The command `clue tournament`, which ranks any number of bots."""

import shlex
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

import click

from clue_client.cli import arena_flags, option_flags

if TYPE_CHECKING:
    from clue_protocol.options import OptionChanges

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(cls=option_flags.TableCommand)
@click.argument("bots", nargs=-1, required=True, metavar="BOT...")
@click.option(
    "--games",
    type=click.IntRange(1, 10_000),
    default=100,
    show_default=True,
    metavar="N",
    help="Each bot plays at least this many.",
)
@click.option(
    "--seats",
    type=click.IntRange(2, 6),
    metavar="N",
    help="The bots in one game: four, or all of them if there are fewer.",
)
@arena_flags.seed
@arena_flags.move_seconds
@click.option(
    "--memory-mb",
    type=click.IntRange(100, 1_000_000),
    default=1024,
    show_default=True,
    metavar="N",
    help="The memory that each bot's process may use, on Linux.",
)
@click.option("--sandbox", default="", metavar="COMMAND", help="Start each bot through this.")
@arena_flags.as_json
@click.option(
    "--csv",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    metavar="FILE",
    help="Also save the ranking, for a spreadsheet.",
)
@click.option("--logs", type=_FOLDER, metavar="DIR", help="Save what each bot prints here.")
@click.option("--records", type=_FOLDER, metavar="DIR", help="Save each game's record here.")
@click.option("--cores", type=click.IntRange(1, 60), metavar="N", help="Use this many, not all.")
@option_flags.table
def tournament(
    bots: tuple[str, ...],
    games: int,
    seats: int | None,
    seed: int | None,
    move_seconds: float,
    memory_mb: int,
    sandbox: str,
    as_json: bool,
    csv: Path | None,
    logs: Path | None,
    records: Path | None,
    cores: int | None,
    options: "OptionChanges",
) -> None:
    """Rank any number of bots, each in a process of its own.

    A BOT is easy, normal, hard, file.py, file.py:Class, module:Class or exec:COMMAND, or a folder
    with one bot in each of its .py files.
    """
    from clue_client.arena.tournament.entrants import find_entrants
    from clue_client.arena.tournament.rounds import Tournament, secret_seed
    from clue_client.environment import default_profile
    from clue_client.ui.tournament import run_tournament
    from clue_protocol.options import Options

    if csv and not csv.parent.is_dir():  # now, and not after an hour of games
        raise click.BadParameter(f"There is no folder {csv.parent}.", param_hint="--csv")
    entrants = find_entrants(bots, logs or default_profile().disk_folder("tournament"))
    table_options = options.applied_to(Options())
    settings = Tournament(
        entrants=entrants,
        games=games,
        seats=seats or min(2 if table_options.teams else 4, len(entrants)),
        seed=secret_seed() if seed is None else seed,
        options=table_options,
        move_seconds=move_seconds,
        memory_mb=memory_mb,
        sandbox=_sandbox_command(sandbox),
        records=records,
    )
    run_tournament(settings, cores=cores, as_json=as_json, csv=csv)


def _sandbox_command(typed: str) -> tuple[str, ...]:
    try:
        words = tuple(shlex.split(typed))
    except ValueError as error:
        raise click.BadParameter(f"{error}.", param_hint="--sandbox") from None
    if words and not shutil.which(words[0]):
        raise click.BadParameter(f"There is no program {words[0]}.", param_hint="--sandbox")
    return words
