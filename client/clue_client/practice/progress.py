"""How a person is getting on: their past games with their rating, and the sentences that say so."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import pairwise, takewhile
from typing import NamedTuple

from clue_client.practice.rating import FIRST_RATING, ratings, suitable_bots
from clue_client.practice.streak import streak
from clue_client.review.hindsight import counts_at, turn_ends
from clue_client.review.past_games import history_lines, open_game
from clue_client.storage.past_games import PastGame, newer_records, past_games
from clue_client.storage.profile import Profile
from clue_client.storage.settings import HelpLevel
from clue_client.table.sheet.notepad import HELP_LEVELS
from clue_client.text.story import accused_by_stand_in
from clue_protocol.errors import ClueError
from clue_protocol.options import Level
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.text import name_key
from clue_protocol.wire import events as e

RECENT_GAMES = 10
_CURVE_POINTS = 30
_BARS = "▁▂▃▄▅▆▇█"
_HELP_HAD: dict[HelpLevel, str] = {
    "manual": msg("You marked your own sheet."),
    "facts": msg("You worked things out yourself."),
    "notes": msg("Your sheet worked things out."),
    "full": msg("You played with hints on."),
}


class OwnGame(NamedTuple):
    """A past game in which the person had a seat."""

    game: PastGame
    seat: int
    level: HelpLevel | None  # the most help that they had, if that is known
    rating: int | None  # after the game, if it counted


class Progress:
    """A profile's past games, the newest first, and the rating that follows from them."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self.games = past_games(profile.records)
        self.left_out = left_out(len([*newer_records(profile.records, self.games)]))
        played = [*self._played()]
        after = ratings([(game, seat) for game, seat, _ in played])
        own = [OwnGame(*one, rating) for one, rating in zip(played, after, strict=True)]
        self.own = {one.game: one for one in reversed(own)}
        self._rated = [one for one in own if one.rating is not None]
        self._accusations: dict[PastGame, str] = {}

    def _played(self) -> Iterator[tuple[PastGame, int, HelpLevel | None]]:
        """Yields the games that the person played and did not only watch, the oldest first."""
        own_name = name_key(self._profile.settings.name or "")
        for game in reversed(self.games):
            if played := self._profile.help_used.of(game.deal):
                yield game, played.seat, played.level
                continue
            people = [seat for seat, level in enumerate(game.bot_levels) if not level]
            if own_name:
                people = [seat for seat in people if own_name in map(name_key, game.seats[seat])]
            if len(people) == 1:
                yield game, people[0], None

    @property
    def curve(self) -> list[int]:
        """Returns the latest ratings, the oldest first, or nothing before the first rated game."""
        after = [one.rating for one in self._rated if one.rating is not None]
        return [FIRST_RATING, *after][-_CURVE_POINTS:] if after else []

    @property
    def heights(self) -> list[float]:
        """Returns the curve from 0 for its lowest rating to 1 for its highest."""
        lowest, highest = min(self.curve, default=0), max(self.curve, default=0)
        return [(rating - lowest) / max(1, highest - lowest) for rating in self.curve]

    @property
    def curve_as_bars(self) -> str:
        return "".join(_BARS[round(height * (len(_BARS) - 1))] for height in self.heights)

    @property
    def curve_in_words(self) -> str:
        latest = ", ".join(map(str, self.curve[-RECENT_GAMES:]))
        return latest and msg("Your rating, game by game: {ratings}.", ratings=latest)

    @property
    def suitable_bots(self) -> Level | None:
        return suitable_bots(self.curve[-1]) if self.curve else None

    @property
    def headline(self) -> str:
        """Tells the rating, with the most help in the recent games, or "" if there is none yet."""
        if not self.curve:
            return ""
        levels = [one.level for one in self._rated[-RECENT_GAMES:] if one.level]
        most_help = _HELP_HAD[max(levels, key=HELP_LEVELS.index)] if levels else ""
        return joined([msg("Your rating is {rating}.", rating=self.curve[-1]), most_help])

    @property
    def advice(self) -> str:
        return {
            None: "",
            "easy": msg("Easy bots would suit you next."),
            "normal": msg("Normal bots would suit you next."),
            "hard": msg("Hard bots would suit you next."),
        }[self.suitable_bots]

    def about(self, game: PastGame) -> str:
        """Tells the person's rating and help in a game and, once it is studied, their timing."""
        if not (own := self.own.get(game)):
            return ""
        rating = msg("Not rated.") if own.rating is None else msg("Rating {now}.", now=own.rating)
        level = _HELP_HAD[own.level] if own.level else ""
        return joined([rating, level, self._accusations.get(game)])

    def lines(self) -> list[str]:
        """Lists the games, the standings and the rating. It replays recent games, so is slow."""
        self.study_recent()
        rating = filter(None, [joined([self.headline, self.advice]), self.curve_in_words])
        if self.left_out and not self.games:
            return [self.left_out]
        return [*history_lines(self.games, self.about), *rating, *filter(None, [self.left_out])]

    def study(self, game: PastGame) -> None:
        """Works out how soon the person accused in a game. It replays the game: use a thread."""
        if game in self.own and game not in self._accusations:
            with suppress(ClueError):  # opening it for a replay says what is wrong with it
                _, events = open_game(self._profile.records, game)
                self._accusations[game] = accusation_timing(events, self.own[game].seat)

    def study_recent(self) -> None:
        for game in [*self.own][:RECENT_GAMES]:
            self.study(game)


def left_out(count: int) -> str:
    """Tells that this many games cannot be read until an upgrade, or returns "" for none."""
    if not count:
        return ""
    return plural(
        "{count} game was saved by a newer Clue, and is left out. Upgrade Clue.",
        "{count} games were saved by a newer Clue, and are left out. Upgrade Clue.",
        count,
    )


def greeting(profile: Profile, today: date) -> list[str]:
    """Returns the start screen's lines on the rating, the streak, and games that are left out."""
    progress, days = Progress(profile), streak(profile.settings, today)
    puzzles = plural("Puzzle streak: {count} day.", "Puzzle streak: {count} days.", days)
    next_steps = joined([progress.advice, puzzles if days else ""])
    warning = progress.left_out or left_out(profile.seats.count_newer())
    return [*filter(None, [progress.headline, warning or next_steps])]


def accusation_timing(events: list[e.Event], seat: int) -> str:
    """Tells how many turns of its own a seat took to accuse, once it could have known."""
    accused = (at for at, it in enumerate(events) if isinstance(it, e.Accused) and it.seat == seat)
    accusation = next(accused, None)
    if isinstance(ended := events[-1], e.Ended) and accused_by_stand_in(ended, seat):
        return msg("A stand-in made your accusation.")
    end = len(events) if accusation is None else accusation

    def knew(moment: int) -> bool:
        return next(counts_at(events, seat, [moment])).answers == 1

    if not knew(end):
        if accusation is None:
            return msg("You could not have known yet.")
        return msg("You accused before you could be sure.")
    # Turns are tried from the last, because a count is quick once most cards are placed.
    turns = pairwise(turn_ends(events))
    chances = [over for begun, over in turns if events[begun] == e.Turn(seat) and over <= end]
    late = len([*takewhile(knew, reversed(chances))])
    if accusation is None and late:
        return msg("You could have known, and did not accuse.")
    if accusation is None:
        return msg("You could have known, but the game ended before your turn.")
    if not late:
        return msg("You accused as soon as you could have known.")
    return plural(
        "You accused {count} turn after you could have known.",
        "You accused {count} turns after you could have known.",
        late,
    )
