"""Rates a person from their past games, on a scale where the three bots are fixed marks.

A game has a winner and no runner-up. So it counts as a win over each rival, or else as one loss,
to the winner. As in chess, a lead of 400 points means odds of ten to one.
"""

from collections.abc import Iterator, Sequence
from math import log, sqrt
from typing import NamedTuple

from clue_client.storage.past_games import PastGame
from clue_protocol.options import Level

# The mark of `hard` follows from its wins against `normal` at a table of four. `easy` almost never
# beats `normal`, so its mark is only a first goal.
BOT_RATINGS: dict[Level, int] = {"easy": 600, "normal": 1000, "hard": 1300}
FIRST_RATING = 700
_FIRST_DOUBT = 200  # the standard deviation of a newcomer's rating
_DRIFT = 20  # added to that before each game, so that the rating can follow someone who improves
_LUCK = 400 / log(10) / sqrt(2)  # the `beta` at which a lead of 400 points is ten to one


class Skill(NamedTuple):
    """A rating, and its standard deviation."""

    rating: float = FIRST_RATING
    doubt: float = _FIRST_DOUBT


def is_rated(game: PastGame) -> bool:
    """Returns whether a game counts: one that was dealt fairly, had no teams, and was won."""
    has_teams = any(len(members) > 1 for members in game.seats)
    return game.winning_seat is not None and not (game.rigged or has_teams)


def ratings(games: Sequence[tuple[PastGame, int]]) -> Iterator[int | None]:
    """Yields the rating after each game, or None if it did not count.

    Each game comes with the person's seat, and the oldest is first. Other people are known only
    from these games, so each counts as the person's equal.
    """
    skill = Skill()
    for game, seat in games:
        won = seat == game.winning_seat
        if not is_rated(game) or (won and game.won_by_stand_in):
            yield None
            continue
        skill = before = skill._replace(doubt=sqrt(skill.doubt**2 + _DRIFT**2))
        for rival, level in enumerate(game.bot_levels):
            if rival != seat and (won or rival == game.winning_seat):
                skill = _after(skill, _bot(level) if level else before, won)
        yield round(skill.rating)


def _bot(level: Level) -> Skill:
    return Skill(BOT_RATINGS[level], doubt=1)  # openskill divides by it, so it cannot be 0


def _after(own: Skill, rival: Skill, won: bool) -> Skill:
    from openskill.models import PlackettLuce

    model = PlackettLuce(beta=_LUCK, tau=0)
    teams = [[model.rating(*own)], [model.rating(*rival)]]
    [after], _ = model.rate(teams, ranks=[0, 1] if won else [1, 0])
    return Skill(after.mu, after.sigma)


def suitable_bots(rating: int) -> Level:
    """Returns the level of bot that would give the closest game."""
    return min(BOT_RATINGS, key=lambda level: abs(BOT_RATINGS[level] - rating))
