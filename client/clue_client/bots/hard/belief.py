"""Estimates where the cards are, weighing each deal that fits by how its players have played."""

from typing import NamedTuple

from clue_client.bots.hard.card_numbers import Floats
from clue_client.bots.hard.likelihoods import likelihoods
from clue_client.detective import Knowledge, weighted_odds
from clue_protocol.cards import Triple
from clue_protocol.view import View

_SURE = 0.99


class Belief(NamedTuple):
    """What `hard` makes of the game so far."""

    cells: Floats  # by card and holder, the envelope last
    likeliest: Triple  # the envelope with the best odds
    chance: float  # that it is the true one
    counting: dict[int, float]  # by rival's seat: the chance that they count, and so read us

    @property
    def sure(self) -> bool:
        return self.chance >= _SURE


def believe(view: View) -> Belief | None:
    """Returns the odds of every card, or None if no deal fits, which takes a referee that lies."""
    counting: dict[int, float] = {}

    # Whether a player bluffs shows only in a hand as a whole, so hands are weighed, not cards.
    def weigh(hands: list[Floats]) -> list[Floats]:
        weights, found = likelihoods(view, hands)
        counting.update(found)
        return weights

    odds = weighted_odds(Knowledge.of(view), weigh)
    return Belief(*odds, counting) if odds else None
