"""Searches for one deal that fits, which is far quicker than counting them all.

Without the unseen shows and wrong accusations, a deal is a matching of cards to places in hands.
So find a matching, and where it breaks one of those, try each way of mending that.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from clue_client.detective.deck import bits_in
from clue_client.detective.knowledge import Knowledge
from clue_client.detective.marks import Marks
from clue_client.detective.pencil_rules import sharpen

Sizes = tuple[int, ...]


@dataclass
class SearchLimit:
    """When searches must stop, and whether that has cut any short."""

    deadline: float  # in a thread's CPU time
    was_reached: bool = False


_limit: ContextVar[SearchLimit | None] = ContextVar("limit", default=None)


@contextmanager
def searching_for_at_most(seconds: float) -> Iterator[SearchLimit]:
    """Limits the total time of this thread's searches. Past the limit, `fits` returns True.

    So a clash that is found is still a true one, though it may name more facts than it needs.
    """
    limit = SearchLimit(time.thread_time() + seconds)
    token = _limit.set(limit)
    try:
        yield limit
    finally:
        _limit.reset(token)


def fits(knowledge: Knowledge) -> bool:
    """Tells whether any deal fits the knowledge."""
    return _search(Marks.of(knowledge), *knowledge.size_limits)


def _search(marks: Marks, least: Sizes, most: Sizes) -> bool:
    if (limit := _limit.get()) and time.thread_time() >= limit.deadline:
        limit.was_reached = True
        return True
    sharpen(marks, least, most)
    hands = None if marks.clash else _matching(marks, least, most)
    if hands is None:
        return False
    envelope = sum(hands[len(most) :])
    unanswered = [
        (seat, cards & ~marks.crosses[seat])
        for seat, cards, _ in marks.answers
        if not cards & hands[seat]
    ]
    if unanswered:
        ways = _answering(marks, *min(unanswered, key=lambda answer: answer[1].bit_count()))
    elif envelope in marks.wrong:
        ways = _another_envelope(marks, envelope)
    else:
        return True
    return any(_search(way, least, most) for way in ways)


def _answering(marks: Marks, seat: int, cards: int) -> Iterator[Marks]:
    """Yields the marks for each card that the seat may have shown. No deal fits two of them."""
    for card in bits_in(cards):
        way = marks.copy()
        way.ticks[seat] |= card
        yield way
        marks.crosses[seat] |= card


def _another_envelope(marks: Marks, envelope: int) -> Iterator[Marks]:
    """Yields the marks for each way to differ from this envelope. No deal fits two of them."""
    for card in bits_in(envelope & ~marks.ticks[-1]):
        way = marks.copy()
        way.crosses[-1] |= card
        yield way
        marks.ticks[-1] |= card


def _matching(marks: Marks, least: Sizes, most: Sizes) -> list[int] | None:
    """Finds full hands that obey the marks, or None. The envelope is three hands of one card."""
    kinds = marks.deck.kind_masks
    allowed = [~crosses for crosses in marks.crosses[:-1]]
    allowed += [kind & ~marks.crosses[-1] for kind in kinds]
    hands = marks.ticks[:-1] + [kind & marks.ticks[-1] for kind in kinds]
    least, most = least + (1,) * len(kinds), most + (1,) * len(kinds)

    def place(card: int, untried: set[int], limits: Sizes) -> bool:
        """Gives the card to a hand, moving other cards on to make room if need be."""
        takers = [hand for hand in untried if allowed[hand] & card]
        for hand in takers:
            if hands[hand].bit_count() < limits[hand]:
                hands[hand] |= card
                return True
        untried.difference_update(takers)
        for hand in takers:
            for other in bits_in(hands[hand] & unplaced):
                if place(other, untried, limits):
                    hands[hand] ^= card | other
                    return True
        return False

    if any(hand.bit_count() > size for hand, size in zip(hands, most, strict=True)):
        return None
    unplaced, every_hand = marks.deck.everything & ~marks.placed, range(len(hands))
    # Placing a card never shrinks a hand. So fill each to its least, and then share out the rest.
    odd: list[int] = []
    most_odd = sum(most) - sum(least)
    for card in bits_in(unplaced):
        if not place(card, {*every_hand}, least):
            odd.append(card)
            if len(odd) > most_odd:
                return None
    if any(hand.bit_count() < size for hand, size in zip(hands, least, strict=True)):
        return None
    return hands if all(place(card, {*every_hand}, most) for card in odd) else None
