"""Runs a whole contest, for the command and for the library's `simulate`."""

import os
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from clue_client.arena.contest import Contest, Result
from clue_client.arena.keywords import options_from
from clue_client.arena.local import local_results
from clue_client.arena.pool import results
from clue_client.arena.standings import Standings
from clue_client.bots import Bot
from clue_client.storage.folder import write_whole

MOST_TURNS = 2000


def any_seed() -> int:
    return int.from_bytes(os.urandom(3))


def saving(
    played: Generator[Result, None, None], contest: Contest, records: Path | None, strict: bool
) -> Generator[Result, None, None]:
    """Passes on each result once its record is saved. If `strict`, stops after a forfeit."""
    with closing(played):
        if records:
            records.mkdir(parents=True, exist_ok=True)
        for result in played:
            if records and result.record and (name := contest.record_name(result.game)):
                write_whole(records / name, result.record)
            yield result
            if strict and result.forfeits:
                return


def simulate(
    players: str | Sequence[str | type[Bot]],
    games: int = 100,
    seed: int | None = None,
    *,
    balanced: bool = False,
    strict: bool = False,
    debug: bool = False,
    records: str | os.PathLike[str] | None = None,
    max_turns: int = 1000,
    cores: int | None = None,
    move_seconds: float | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Plays a contest, and returns what `clue simulate --json` prints.

    A player is a name that the command takes, or a class.

    The bots run in this process, unless `cores` or `move_seconds` asks for workers.
    """
    bots = [spec.strip() for spec in players.split(",")] if isinstance(players, str) else players
    in_workers = cores is not None or move_seconds is not None
    if games < 1 or not 1 <= max_turns <= MOST_TURNS:
        raise ValueError(f"`games` is at least 1, and `max_turns` from 1 to {MOST_TURNS}.")
    if any(number is not None and number <= 0 for number in (cores, move_seconds)):
        raise ValueError("`cores` and `move_seconds` must be above 0.")
    if debug and in_workers:
        raise ValueError("`debug` runs the bots in this process, with no `cores` or time limit.")
    contest = Contest(
        bots=tuple(map(_spec, bots)),
        games=games,
        seed=any_seed() if seed is None else seed,
        options=options_from(options),
        most_turns=max_turns,
        move_seconds=move_seconds or 5,
        records=records is not None,
        balanced=balanced,
    )
    played = results(contest, cores) if in_workers else local_results(contest, bots, debug)
    folder = None if records is None else Path(records)
    standings = Standings(contest)
    with closing(saving(played, contest, folder, strict)) as saved:
        for result in saved:
            standings.add(result)
    return standings.summary()


def _spec(bot: object) -> str:
    if isinstance(bot, str):
        return bot
    if isinstance(bot, type) and issubclass(bot, Bot):
        return f"{bot.__module__}:{bot.__name__}"
    raise TypeError(f"A player is a name, or a class that extends clue_client.Bot, not {bot!r}.")
