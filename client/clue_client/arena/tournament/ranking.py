"""Adds up a tournament's games, drops the bots that cannot play, and ranks the rest."""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from clue_client.arena.contest import Forfeit
from clue_client.arena.standings import aligned, interval
from clue_client.arena.tournament.schedule import Seating

_FORFEITS_TO_DROP = 3


class LoadFailure(Forfeit, frozen=True):
    """The forfeit of a bot that did not load."""


class PlayedGame(NamedTuple):
    """One game of a tournament."""

    seating: Seating
    winner: int | None
    forfeits: tuple[Forfeit, ...]
    record: str | None


class Ranked(NamedTuple):
    """One bot's results. Its true place lies anywhere from `best_place` to `worst_place`."""

    name: str
    games: int
    wins: int
    low: float
    high: float
    forfeits: int
    best_place: int = 0
    worst_place: int = 0

    @property
    def share(self) -> float:
        return self.wins / self.games if self.games else 0


class Ranking:
    """The games that count, and the bots that were dropped."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self.games: list[PlayedGame] = []
        self.dropped: dict[int, str] = {}  # the reason for each

    @property
    def players(self) -> list[int]:
        return [player for player in range(len(self._names)) if player not in self.dropped]

    def add(self, game: PlayedGame) -> bool:
        """Counts a game. Returns whether that drops a bot, none of whose games count any more."""
        self.games.append(game)
        dropped = {it.player: why for it in game.forfeits if (why := self._why_dropped(it))}
        if dropped:
            self.games = [it for it in self.games if dropped.keys().isdisjoint(it.seating)]
            self.dropped |= dropped
        return bool(dropped)

    def _why_dropped(self, forfeit: Forfeit) -> str | None:
        if isinstance(forfeit, LoadFailure):
            return f"It did not load. {forfeit.reason}"
        latest = [it for it in self.games if forfeit.player in it.seating][-_FORFEITS_TO_DROP:]
        if _forfeits_of(forfeit.player, latest) == _FORFEITS_TO_DROP:
            return f"It forfeited {_FORFEITS_TO_DROP} games in a row. {forfeit.reason}"
        return None

    def ranked(self) -> list[Ranked]:
        """Lists the bots, best first. One is surely above another if their intervals are apart."""
        bots = sorted(map(self._results_of, self.players), key=lambda bot: -bot.share)
        return [
            bot._replace(
                best_place=1 + sum(other.low > bot.high for other in bots),
                worst_place=len(bots) - sum(other.high < bot.low for other in bots),
            )
            for bot in bots
        ]

    def _results_of(self, player: int) -> Ranked:
        games = [game for game in self.games if player in game.seating]
        wins = sum(game.winner == player for game in games)
        low, high = interval(wins, len(games)) if games else (0, 1)
        return Ranked(self._names[player], len(games), wins, low, high, _forfeits_of(player, games))

    def summary(self) -> dict[str, Any]:
        return {
            "ranking": [bot._asdict() for bot in self.ranked()],
            "dropped": [{"name": name, "reason": why} for name, why in self._dropped_by_name()],
            "results": [*map(self._summary_of, self.games)],
        }

    def _summary_of(self, game: PlayedGame) -> dict[str, Any]:
        names = self._names
        return {
            "seating": [names[player] for player in game.seating],
            "winner": None if game.winner is None else names[game.winner],
            "forfeits": [{"name": names[it.player], "reason": it.reason} for it in game.forfeits],
            "record": game.record,
        }

    def table(self) -> list[str]:
        """Lays out the ranking, and then says who was dropped and who else forfeited, and why."""
        heads = ("bot", "place", "games", "wins", "share", "95% interval", "forfeits")
        bots = self.ranked()
        lines = [*aligned([heads, *map(_row, bots)]), ""] if self.games else []
        if self.games and any(bot.best_place != bot.worst_place for bot in bots):
            lines.append("A range of places means that these games cannot tell those bots apart.")
        lines += [f"{name} was dropped. {why}" for name, why in self._dropped_by_name()]
        latest = {it.player: it.reason for game in self.games for it in game.forfeits}
        return lines + [f"{self._names[it]}'s last forfeit: {why}" for it, why in latest.items()]

    def csv(self) -> str:
        file = io.StringIO()
        writer = csv.DictWriter(file, [*Ranked._fields, "share", "dropped"])
        writer.writeheader()
        for bot in self.ranked():
            writer.writerow(bot._asdict() | {"name": _as_text(bot.name), "share": bot.share})
        for name, why in self._dropped_by_name():
            writer.writerow({"name": _as_text(name), "dropped": why})
        return file.getvalue()

    def _dropped_by_name(self) -> Iterator[tuple[str, str]]:
        return ((self._names[player], why) for player, why in sorted(self.dropped.items()))


def _forfeits_of(player: int, games: Sequence[PlayedGame]) -> int:
    return sum(forfeit.player == player for game in games for forfeit in game.forfeits)


def _row(bot: Ranked) -> tuple[str, ...]:
    return (
        bot.name,
        "-".join(map(str, sorted({bot.best_place, bot.worst_place}))),
        f"{bot.games:,}",
        f"{bot.wins:,}",
        f"{bot.share:.1%}",
        f"{100 * bot.low:.1f}-{bot.high:.1%}",
        f"{bot.forfeits:,}",
    )


def _as_text(name: str) -> str:
    """Keeps a spreadsheet from reading a name as a formula, a number or a date."""
    return name if name[0].isalpha() else f"'{name}"
