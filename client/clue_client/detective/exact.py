"""Deduces exactly, with odds, from all the deals that fit. Numpy is imported on first use."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from math import inf, prod
from random import Random
from typing import TYPE_CHECKING

from clue_client.detective.deck import CLASSIC
from clue_client.detective.knowledge import Holder, Knowledge
from clue_client.detective.marks import Marks
from clue_client.detective.pencil_rules import pencil
from clue_client.detective.placing import Placements
from clue_client.detective.sheet import Sheet, WeightedOdds
from clue_protocol.cards import Card

if TYPE_CHECKING:
    from clue_client.detective.hadamard import Floats

_MOST_HANDS_TO_TRANSFORM = 6  # with more, the transform's floats could round wrongly


def deduce(knowledge: Knowledge, seconds: float = inf, megabytes: float = inf) -> Sheet:
    """Counts the deals that fit, and returns the sheet with their odds.

    Where none fits, `deals` is 0, there are no odds, and the marks are the pencil's. Beyond a
    classic table, a count that needs more than `seconds` or `megabytes` raises `CountTooLarge`.
    """
    deals, cells = _count(knowledge, seconds, megabytes)
    if not deals:
        return replace(pencil(knowledge), deals=0)
    counts = tuple(map(tuple, cells))

    def where(count: int) -> tuple[int, ...]:
        return tuple(
            sum(1 << card for card, cell in enumerate(column) if cell == count)
            for column in zip(*counts, strict=True)
        )

    answers = tuple(Marks.of(knowledge).answers)
    return Sheet(knowledge.holders, where(deals), where(0), answers, deals, counts, knowledge.deck)


def _count(knowledge: Knowledge, seconds: float, megabytes: float) -> tuple[int, list[list[int]]]:
    """Counts the deals, in all and for each cell. It uses the quicker `counter` where it can."""
    if _is_classic(knowledge):
        from clue_client.detective.counter import tally

        found = tally(knowledge)
        return int(found.envelopes.sum()), found.cells.astype("int64").tolist()
    placements = Placements(knowledge, seconds, megabytes)
    return placements.deals, placements.counts() if placements.deals else []


def _is_classic(knowledge: Knowledge) -> bool:
    hands = sum(holder not in ("face_up", "envelope") for holder in knowledge.holders)
    return knowledge.deck.kind_masks == CLASSIC.kind_masks and hands <= _MOST_HANDS_TO_TRANSFORM


def sample_deal(knowledge: Knowledge, random: Random) -> dict[Card, Holder]:
    """Draws uniformly a deal that fits, and returns each card's holder.

    The first draw counts the deals, and later ones from the same knowledge reuse that count.
    """
    placements = _placements(knowledge)
    if not placements.deals:
        raise ValueError("No deal fits this knowledge.")
    hands = zip(knowledge.holders, placements.draw(random), strict=True)
    return {card: holder for holder, hand in hands for card in knowledge.deck.cards_in(hand)}


_placements = lru_cache(maxsize=2)(Placements)


def count_envelopes(knowledge: Knowledge) -> int:
    """Counts the different envelopes that still fit, at a classic table."""
    from clue_client.detective.counter import tally

    return int((tally(knowledge).envelopes > 0).sum())


def answers_left(knowledge: Knowledge, sheet: Sheet) -> int:
    """Counts the envelopes that fit. Beyond a classic table, it multiplies each kind's choices."""
    if _is_classic(knowledge):
        return count_envelopes(knowledge)
    return prod(len(sheet.candidates(kind)) for kind in sheet.deck.kinds)


def weighted_odds(
    knowledge: Knowledge, weigh: "Callable[[list[Floats]], list[Floats]]"
) -> WeightedOdds | None:
    """Returns the odds when a deal's weight is the product of its hands', or None if none fits.

    `weigh` is given an array for each holder, the envelope last, with a row for each hand that it
    may have and a 1 under each of that hand's cards. It returns each holder's weights, by row.
    If those leave next to no weight on any deal that fits, every deal counts alike.
    """
    from clue_client.detective.counter import sum_deals

    if len(knowledge.sizes) != 1:
        raise ValueError("Hands can be weighed only when the size of each is known.")
    return sum_deals(knowledge, weigh)
