"""Runs a tournament in a terminal, with a progress bar and then the ranking."""

import json
import os
import sys
from contextlib import closing
from pathlib import Path

import click

from clue_client.arena.tournament.ranking import Ranking
from clue_client.arena.tournament.rounds import Tournament, play_tournament
from clue_protocol.errors import ClueError
from clue_protocol.text import counted, harmless

_SHORTEST_SECRET_SEED = 20  # digits


def run_tournament(
    tournament: Tournament, *, cores: int | None, as_json: bool, csv: Path | None
) -> None:
    """Plays the games and reports the ranking, or after Ctrl-C that of the games so far."""
    # For the bots' processes: a bot that loops over a set must find it in the same order in each.
    os.environ.setdefault("PYTHONHASHSEED", "0")
    ranking = Ranking([entrant.name for entrant in tournament.entrants])
    finished = False
    try:
        _play(tournament, ranking, cores)
        finished = True
    finally:
        if as_json:
            print(json.dumps({"seed": tournament.seed, "finished": finished, **ranking.summary()}))
        else:
            print(*ranking.table(), *_remarks(tournament, ranking, finished), sep="\n")
        if csv:
            # With the byte-order mark, Excel reads accents rightly.
            csv.write_text(ranking.csv(), "utf-8-sig", newline="")
    if len(ranking.players) < 2:
        raise ClueError("Fewer than two bots can play, so there is no ranking.")


def _play(tournament: Tournament, ranking: Ranking, cores: int | None) -> None:
    hidden = not sys.stderr.isatty()
    games = -(-len(tournament.entrants) * tournament.games // tournament.seats)
    with (
        closing(play_tournament(tournament, ranking, cores)) as games_left,
        click.progressbar(length=games, show_pos=True, file=sys.stderr, hidden=hidden) as bar,
    ):
        for left in games_left:
            bar.length = len(ranking.games) + left  # a dropped bot takes its games with it
            bar.update(len(ranking.games) - bar.pos)


def _remarks(tournament: Tournament, ranking: Ranking, finished: bool) -> list[str]:
    seed, logs = tournament.seed, [entrant.log for entrant in tournament.entrants]
    lines = [] if finished else ["Stopped early."]
    lines.append(f"{counted(len(ranking.games), 'game')} from seed {seed}.")
    if len(str(seed)) < _SHORTEST_SECRET_SEED:
        lines.append("A bot could guess so short a seed. For a grade, leave --seed out.")
    if any(log.is_file() and log.stat().st_size for log in logs):
        lines.append(harmless(f"What the bots printed is in {logs[0].parent}."))
    if tournament.records:
        lines.append(harmless(f"clue replay opens any of the games in {tournament.records}."))
    else:
        lines.append("To replay its games, run it again with that --seed and with --records DIR.")
    return lines
