"""Adds up a contest's results, for a person or for a program."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap
from math import sqrt
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from clue_client.arena.contest import Contest, Forfeit, Result
from clue_protocol.text import counted, harmless

_Z = 1.96  # for 95%
_FORFEITS_LISTED = 10


@dataclass
class Score:
    """One player's totals over a contest."""

    wins: int = 0
    wrong_accusations: int = 0
    forfeits: int = 0
    winning_turns: int = 0
    moves: int = 0
    seconds: float = 0

    @property
    def turns_to_win(self) -> float | None:
        return round(self.winning_turns / self.wins, 2) if self.wins else None


def interval(wins: int, games: int) -> tuple[float, float]:
    """Returns Wilson's 95% interval for a share of wins, which stays right near 0 and 1."""
    middle = wins + _Z**2 / 2
    spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0, (middle - spread) / (games + _Z**2)), min(1, (middle + spread) / (games + _Z**2))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lays out a table, with its first column to the left and the others to the right."""
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, cells, others)]) for name, *cells in rows]


class Standings:
    """Adds up a contest's results, and prints them as a table or as JSON."""

    def __init__(self, contest: Contest) -> None:
        self.contest = contest
        self._results: list[Result] = []

    def add(self, result: Result) -> None:
        """Counts a game in one step, so that Ctrl-C cannot leave it half counted."""
        self._results.append(replace(result, record=None))

    @property
    def games(self) -> int:
        return len(self._results)

    @property
    def capped(self) -> int:
        return sum(result.capped for result in self._results)

    @property
    def forfeits(self) -> list[Forfeit]:
        return sorted(forfeit for result in self._results for forfeit in result.forfeits)

    @property
    def scores(self) -> list[Score]:
        scores = [Score() for _ in self.contest.bots]
        for result in self._results:
            for forfeit in result.forfeits:
                scores[forfeit.player].forfeits += 1
            for player, score in enumerate(scores):
                if result.accused_wrongly[player]:
                    score.wrong_accusations += 1
                score.moves += result.moves[player]
                score.seconds += result.seconds[player]
                if player == result.winner:
                    score.wins += 1
                    score.winning_turns += result.turns[player]
        return scores

    def summary(self) -> dict[str, Any]:
        """Returns plain values, without times, so that the same seed gives the same summary."""
        scores = self.scores
        return {
            "games": self.games,
            "seed": self.contest.seed,
            "players": [harmless(spec) for spec in self.contest.bots],
            "wins": [score.wins for score in scores],
            "wrong_accusations": [score.wrong_accusations for score in scores],
            "turns_to_win": [score.turns_to_win for score in scores],
            "capped": self.capped,
            "forfeits": [asdict(forfeit) for forfeit in self.forfeits],
            "results": [*map(self._summary_of, sorted(self._results, key=attrgetter("game")))],
        }

    def _summary_of(self, result: Result) -> dict[str, Any]:
        return {
            "game": result.game,
            "seed": self.contest.seed_of(result.game),
            "seating": self.contest.seating(result.game),
            "winner": result.winner,
            "turns": sum(result.turns),
            "accused_wrongly": [player for player, did in enumerate(result.accused_wrongly) if did],
            "capped": result.capped,
            "record": self.contest.record_name(result.game),
        }

    def json(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self.summary()), indent=0).decode()

    def table(self) -> str:
        if not self.games:
            return "No game was finished."
        heads = ("bot", "wins", "share", "95% interval", "wrong", "forfeits", "turns", "ms/move")
        rows = [heads, *starmap(self._row, enumerate(self.scores))]
        return "\n".join([*aligned(rows), "", *self._remarks()])

    def _row(self, player: int, score: Score) -> tuple[str, ...]:
        low, high = interval(score.wins, self.games)
        return (
            self.contest.name(player),
            f"{score.wins:,}",
            f"{score.wins / self.games:.1%}",
            f"{100 * low:.1f}-{high:.1%}",
            f"{score.wrong_accusations:,}",
            f"{score.forfeits:,}",
            f"{score.turns_to_win:.1f}" if score.wins else "-",
            f"{1000 * score.seconds / score.moves:.2f}" if score.moves else "-",
        )

    def _remarks(self) -> list[str]:
        contest = self.contest
        lines = [
            f"{counted(self.games, 'game')} from seed {contest.seed}. "
            "Wrong: accusations. Turns: its own, in a game that it won."
        ]
        if self.games < contest.games:
            lines.append(f"Stopped early: {contest.games:,} were asked for.")
        elif self.games % contest.games_a_deal:
            lines.append(
                f"Each deal has {contest.games_a_deal} seatings, and the last was cut short. "
                f"For an exact balance, play a multiple of {contest.games_a_deal} games."
            )
        if self.capped:
            lines.append(
                f"{counted(self.capped, 'game')} stopped at the cap of "
                f"{counted(contest.most_turns, 'turn')}."
            )
        lines += (
            f"{contest.name(forfeit.player)} forfeited the game with seed {forfeit.seed}: "
            f"{forfeit.reason}"
            for forfeit in self.forfeits[:_FORFEITS_LISTED]
        )
        if len(self.forfeits) > _FORFEITS_LISTED:
            lines.append(f"--json lists all {len(self.forfeits):,} forfeits.")
        if self.forfeits and contest.balanced:
            again = f"--games {contest.games_a_deal} --seed"
            lines.append(f"To play one deal again, add {again} and its seed.")
        elif self.forfeits:
            lines.append("To play one game again, add --games 1 --seed and its seed.")
        return lines
