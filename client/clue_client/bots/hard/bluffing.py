"""Learns each rival's habit of bluffing, along with their cards.

Every hand that a rival may have is weighed under every habit. A rival who is caught naming their
own cards is then trusted less, and so is the rest of their table.
"""

from typing import NamedTuple

import numpy as np

from clue_client.bots.hard.card_numbers import IN_KIND, Floats, named_in
from clue_protocol.view import View


class _Habit(NamedTuple):
    counts: bool  # names the likeliest cards, where a pencil player names any that it suspects
    own_cards: tuple[float, ...]  # how often a suggestion has 0, 1, 2 and 3 of the player's own
    at_tables: tuple[float, ...]  # how common it is at a plain, a sly and an expert table
    opens_blind: bool = False  # its first suggestion has nothing to do with its hand


_HABITS = (
    _Habit(False, (0.984, 0.013, 0.003, 0.0001), (0.897, 0.11, 0.039)),
    _Habit(False, (0.51, 0.46, 0.03, 0.001), (0.025, 0.47, 0.021)),
    _Habit(False, (0.13, 0.41, 0.34, 0.12), (0.012, 0.34, 0.025)),
    _Habit(True, (0.83, 0.15, 0.02, 0.001), (0.016, 0.02, 0.091)),
    _Habit(True, (0.03, 0.94, 0.03, 0.001), (0.025, 0.02, 0.186)),
    _Habit(True, (0.02, 0.58, 0.39, 0.01), (0.01, 0.02, 0.227)),
    _Habit(True, (0.33, 0.54, 0.13, 0.002), (0.015, 0.02, 0.411), opens_blind=True),  # our own
)
_ODDS_OF_TABLES = np.array([0.67, 0.06, 0.27])

_COUNTS = np.array([habit.counts for habit in _HABITS], np.intp)
_OWN_CARDS = np.array([habit.own_cards for habit in _HABITS])
_AT_TABLES = np.array([habit.at_tables for habit in _HABITS])
_OPENS_BLIND = np.array([habit.opens_blind for habit in _HABITS])

# The log of a card's appeal when none, half and all of the others have passed on it: to a pencil
# player, and to one who counts.
_APPEAL = ((0, 0, 1.35), (0, 1.45, 2.1))
_MOST_READ = 20  # suggestions by one rival, so that a long game's chances do not underflow


class Habits(NamedTuple):
    """What the rivals' play says of them, each in the order given."""

    weights: list[Floats]  # for each hand: how well it explains the play, whatever the habit
    counting: Floats  # the chance that the rival counts


def read_habits(view: View, hands: dict[int, Floats], walking: dict[int, Floats]) -> Habits:
    """Weighs each rival's possible hands under every habit of bluffing.

    `hands` and `walking` are by seat. `walking` weighs each hand by where the rival has walked,
    once for a pencil player and once for a player who counts.
    """
    by_habit = [_naming(view, seat, hands[seat]) * walking[seat][_COUNTS] for seat in hands]
    fit = np.array([chances.mean(axis=1) for chances in by_habit])
    fit /= fit.max(axis=1, keepdims=True)
    at_tables = fit @ _AT_TABLES
    # Each rival is judged by what the others say about the table, so nothing counts twice.
    expected = (_ODDS_OF_TABLES * at_tables.prod(axis=0) / at_tables) @ _AT_TABLES.T
    found = expected * fit
    weights = [habits @ chances for habits, chances in zip(expected, by_habit, strict=True)]
    return Habits(weights, found @ _COUNTS / found.sum(axis=1))


def _naming(view: View, seat: int, hands: Floats) -> Floats:
    """Returns, by habit and hand, how much likelier this seat's suggestions are than chance."""
    asked = [each for each in view.suggestions if each.seat == seat][:_MOST_READ]
    if not asked:
        return np.ones((len(_HABITS), len(hands)))
    kinds = IN_KIND.T[:2] if view.tokens else IN_KIND.T  # on a board, the room is not a free choice
    named = named_in(asked)[:, None] * kinds  # by suggestion, kind and card
    appeal = _appeal(view, seat)[:, : len(asked), None] * kinds

    held, is_own = kinds @ hands.T, _by_hand(named, hands)
    own = is_own.sum(axis=1).astype(np.intp)
    # First a player chooses how many of their own cards to name, then which, and then the others.
    could_name = (held > 0).sum(axis=0)
    how_many = _OWN_CARDS.take(own, axis=1)
    how_many /= _OWN_CARDS.cumsum(axis=1).take(could_name, axis=1)[:, None]
    total = held.sum(axis=0)
    pairs = (total**2 - (held**2).sum(axis=0)) / 2
    ways = np.choose(own, (1.0, total, pairs, held.prod(axis=0)))
    not_held = appeal.sum(axis=-1, keepdims=True) - _by_hand(appeal, hands)
    others = (appeal * named).sum(axis=-1, keepdims=True) / (not_held + is_own)
    which = np.where(is_own, 1.0, others).prod(axis=2) * (kinds.sum(axis=1).prod() / ways)

    how_many *= which[_COUNTS]
    how_many[_OPENS_BLIND, 0] = 1
    chances: Floats = how_many.prod(axis=1)
    return chances


def _by_hand(by_card: Floats, hands: Floats) -> Floats:
    """Sums the last axis over the cards of each hand."""
    *outer, cards = by_card.shape
    return (by_card.reshape(-1, cards) @ hands.T).reshape(*outer, -1)


def _appeal(view: View, seat: int) -> Floats:
    """Returns each card's appeal at each of this seat's suggestions, to both sorts of player."""
    seats = len(view.hand_sizes)
    passed, shares = np.zeros((seats, len(IN_KIND))), []
    for asked, cards in zip(view.suggestions, named_in(view.suggestions), strict=True):
        if asked.seat == seat:
            shares.append((passed > 0).sum(axis=0) / (seats - 1))
        for other in asked.passed:
            if other != seat and other in range(seats):
                passed[other] += cards
    return np.exp([np.interp(shares, (0, 0.5, 1), logs) for logs in _APPEAL])
