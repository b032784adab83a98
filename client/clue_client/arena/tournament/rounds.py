"""Plays a tournament as contests in the arena: one round, and another after each bot is dropped."""

import hashlib
import secrets
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from typing import ClassVar

from msgspec import Struct

from clue_client.arena.contest import Contest, Forfeit, Result
from clue_client.arena.pool import all_cores, results
from clue_client.arena.run import saving
from clue_client.arena.seating import BotMaker
from clue_client.arena.tournament.bot_process import BotProcess
from clue_client.arena.tournament.entrants import Entrant, keeping_logs
from clue_client.arena.tournament.ranking import LoadFailure, PlayedGame, Ranking
from clue_client.arena.tournament.schedule import Seating, schedule
from clue_protocol.errors import Unreadable
from clue_protocol.options import Options
from clue_protocol.rules import check_options, check_seats

_MOST_PROCESSES = 100  # each worker keeps one for each bot, of some 40 MB

_running: dict[Entrant, BotProcess] = {}  # those that this worker has started


def secret_seed() -> int:
    """Returns a seed that no bot can find by trying seeds until one deals its hand."""
    return secrets.randbits(128)


class Tournament(Struct, frozen=True):
    """A tournament's settings. A player is a position in `entrants`."""

    entrants: tuple[Entrant, ...]
    games: int  # for each bot, at least
    seats: int
    seed: int
    options: Options = Options()
    move_seconds: float = 5
    memory_mb: int = 1024
    sandbox: tuple[str, ...] = ()  # a command that each bot's own is appended to
    records: Path | None = None

    def __post_init__(self) -> None:
        if self.seats > len(self.entrants):
            raise Unreadable(f"{len(self.entrants)} bots cannot fill {self.seats} seats.")
        check_options(self.options)
        check_seats(self.options, self.seats)


class _Round(Contest, frozen=True, kw_only=True):
    """The games that a tournament still needs, with the bots that it still has."""

    tournament: Tournament
    schedule: list[Seating]
    first: int  # the tournament's number for this round's first game

    seconds_to_load: ClassVar[float] = 20

    def __post_init__(self) -> None:
        for seating in self.schedule[:1]:  # too many bots may have been dropped for these rules
            check_seats(self.options, len(seating))

    def seating(self, game: int) -> list[int]:
        return [*self.schedule[game]]

    def name(self, player: int) -> str:
        return self.tournament.entrants[player].name

    def deal_seed(self, game: int, retries: int) -> int:
        """Returns a seed for this try alone, since a bot could remember a deal's envelope."""
        text = f"clue-tournament:{self.seed}:{self.first + game}:{retries}"
        return int.from_bytes(hashlib.sha256(text.encode()).digest())

    def record_name(self, game: int) -> str | None:
        return f"game-{self.first + game + 1:05}.jsonl" if self.records else None

    def load(self, player: int) -> BotMaker:
        tournament, entrant = self.tournament, self.tournament.entrants[player]
        if entrant not in _running or not _running[entrant].is_running:
            _running[entrant] = BotProcess(
                entrant.spec, entrant.log, tournament.memory_mb, tournament.sandbox
            )
        return lambda: _running[entrant]

    def not_loaded(self, game: int, player: int, reason: str) -> Forfeit:
        return LoadFailure(game, self.seed_of(game), player, reason)


def play_tournament(
    tournament: Tournament, ranking: Ranking, cores: int | None = None
) -> Generator[int, None, None]:
    """Plays the games into `ranking`. After each, yields how many are left."""
    cores = cores or max(1, min(all_cores(), _MOST_PROCESSES // len(tournament.entrants)))
    first = 0
    with keeping_logs(tournament.entrants):
        while len(ranking.players) > 1:
            round = _next_round(tournament, ranking, first)
            first += round.games
            played = saving(results(round, cores), round, tournament.records, strict=False)
            with closing(played):
                for result in _in_order(played):
                    dropped = ranking.add(_played_game(round, result))
                    yield round.games - result.game - 1
                    if dropped:
                        break
                else:
                    return


def _next_round(tournament: Tournament, ranking: Ranking, first: int) -> _Round:
    seats = min(tournament.seats, len(ranking.players))
    played = [game.seating for game in ranking.games]
    random = Random(f"schedule:{tournament.seed}:{first}")
    seatings = schedule(ranking.players, seats, tournament.games, played, random)
    return _Round(
        bots=tuple(entrant.spec for entrant in tournament.entrants),
        games=len(seatings),
        seed=tournament.seed,
        options=tournament.options,
        move_seconds=tournament.move_seconds,
        records=tournament.records is not None,
        tournament=tournament,
        schedule=seatings,
        first=first,
    )


def _played_game(round: _Round, result: Result) -> PlayedGame:
    game = result.game
    return PlayedGame(round.schedule[game], result.winner, result.forfeits, round.record_name(game))


def _in_order(played: Iterable[Result]) -> Iterator[Result]:
    """Yields results by their numbers, so that who is dropped when does not depend on the cores."""
    early, due = {}, 0
    for result in played:
        early[result.game] = result
        while due in early:
            yield early.pop(due)
            due += 1
