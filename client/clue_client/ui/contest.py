"""Runs a contest between bots in a terminal, with a progress bar and then the standings."""

import os
import sys
from contextlib import closing
from pathlib import Path

import click

from clue_client.arena import Contest, Standings, results
from clue_client.arena.local import local_results
from clue_client.arena.run import saving


def run_contest(
    contest: Contest,
    *,
    records: Path | None,
    cores: int | None,
    debug: bool,
    strict: bool,
    as_json: bool,
) -> Standings:
    """Plays the games and prints the standings, or after Ctrl-C those of the games so far."""
    # For the workers: a bot that loops over a set must find it in the same order in each.
    os.environ.setdefault("PYTHONHASHSEED", "0")
    standings = Standings(contest)
    played = local_results(contest, contest.bots, True) if debug else results(contest, cores)
    hidden = debug or not sys.stderr.isatty()
    try:
        with (
            closing(saving(played, contest, records, strict)) as saved,
            click.progressbar(
                saved, contest.games, show_pos=True, file=sys.stderr, hidden=hidden
            ) as shown,
        ):
            for result in shown:
                standings.add(result)
    except KeyboardInterrupt:
        print(standings.json() if as_json else standings.table())
        raise
    print(standings.json() if as_json else standings.table())
    return standings
