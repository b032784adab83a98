"""Counts the deals of a classic table, in a time that falls as clues pile up.

Write a hand as a mask of the n cards not yet placed. Hands whose sizes add up to n make a deal
exactly when their XOR is all ones, so the number of ways to complete one hand is an XOR
convolution of the other holders' possible hands. The sizes fix the last bit, which is left out.

Floats count exactly here. The terms of a convolution add up to about 2**45 at the most (a
watcher of six players, who knows nothing), so its error is well under a half, and rounds away.
"""

from collections.abc import Callable
from functools import cache
from itertools import chain, combinations, compress, product
from math import comb, prod
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from clue_client.detective.deck import CLASSIC
from clue_client.detective.hadamard import Floats, all_but_one
from clue_client.detective.knowledge import Knowledge
from clue_client.detective.marks import Marks
from clue_client.detective.pencil_rules import sharpen
from clue_client.detective.sheet import WeightedOdds
from clue_protocol.cards import CARDS, KINDS, Triple

Masks = NDArray[np.intp]

_BITS = 1 << np.arange(len(CARDS))
_ENVELOPES = np.array([*map(CLASSIC.mask_of, product(*KINDS.values()))])
# A total this small beside the product of the hands' own totals may be all rounding error.
_TOO_FAINT = 1e-15


class Tally(NamedTuple):
    """How many deals fit."""

    cells: Floats  # by card and column
    envelopes: Floats  # for each of `_ENVELOPES`


def tally(knowledge: Knowledge) -> Tally:
    """Counts the deals that fit, for each cell of the sheet and for each envelope."""
    found = Tally(np.zeros((len(CARDS), len(knowledge.holders))), np.zeros(len(_ENVELOPES)))
    for sizes in knowledge.sizes:
        if possible := _possible_hands(knowledge, sizes):
            deals = [*map(np.rint, possible.deals([np.ones(len(row)) for row in possible.hands]))]
            found.cells[:] += np.column_stack([*map(np.matmul, deals, possible.hands)])
            found.envelopes[possible.envelopes] += deals[-1]
    return found


def sum_deals(
    knowledge: Knowledge, weigh: Callable[[list[Floats]], list[Floats]]
) -> WeightedOdds | None:
    """Works out the odds that `exact.weighted_odds` describes."""
    if not (possible := _possible_hands(knowledge, knowledge.sizes[0])):
        return None
    hands = possible.hands
    alike = [np.ones(len(each)) for each in hands]  # in case the weights leave next to nothing
    for weights in (weigh(hands), alike):
        deals = possible.deals(weights)
        if min(map(np.sum, deals)) > _TOO_FAINT * prod(map(np.sum, weights)):
            shares = [weight / weight.sum() for weight in deals]
            likeliest = tuple(compress(CARDS, hands[-1][shares[-1].argmax()]))
            cells = np.column_stack([*map(np.matmul, shares, hands)])
            return WeightedOdds(cells, cast(Triple, likeliest), float(shares[-1].max()))
    return None


class _PossibleHands(NamedTuple):
    """Every hand that each holder may have, taken alone."""

    hands: list[Floats]  # for each holder, a row for each hand, with a 1 under each of its cards
    envelopes: NDArray[np.bool_]  # which of `_ENVELOPES` are among them
    bits: Masks  # see `unplaced_bits`

    def deals(self, weights: list[Floats]) -> list[Floats]:
        masks = [(each @ self.bits).astype(np.intp) for each in self.hands]
        return deals_with_each_hand(masks, weights, self.bits)


def _possible_hands(knowledge: Knowledge, sizes: tuple[int, ...]) -> _PossibleHands | None:
    """Lists the hands of these sizes that the marks allow. Returns None if a holder has none."""
    marks = Marks.of(knowledge)
    sharpen(marks, sizes, sizes)
    if marks.clash or sum(sizes) + len(KINDS) != len(CARDS):
        return None
    ticks, crosses = marks.ticks[-1], marks.crosses[-1]
    envelopes = (_ENVELOPES & (ticks | crosses) == ticks) & ~np.isin(_ENVELOPES, [*marks.wrong])
    masks = [_hands_of(marks, column, size) for column, size in enumerate(sizes)]
    hands = [(each[:, None] & _BITS > 0).astype(float) for each in (*masks, _ENVELOPES[envelopes])]
    if not all(map(len, hands)):
        return None
    return _PossibleHands(hands, envelopes, unplaced_bits(marks.placed))


def _hands_of(marks: Marks, column: int, size: int) -> Masks:
    """Lists each hand of this size that fits the column's ticks, crosses and unseen shows."""
    ticks = marks.ticks[column]
    free = _BITS[_BITS & (ticks | marks.crosses[column]) == 0]
    hands: Masks = free[_choices(len(free), size - ticks.bit_count())].sum(axis=0) | ticks
    for cards in {cards for seat, cards, _ in marks.answers if seat == column}:
        hands = hands[hands & cards > 0]
    return hands


@cache
def _choices(among: int, count: int) -> Masks:
    """Lists each way to choose `count` of the numbers below `among`, as a column."""
    if count < 0:
        return np.empty((0, 0), np.intp)
    flat = np.fromiter(chain.from_iterable(combinations(range(among), count)), np.intp)
    return flat.reshape(comb(among, count), count).T.copy()


def unplaced_bits(placed: int) -> Masks:
    """Gives each unplaced card but the last a bit of its own, and every other card 0."""
    unplaced = np.flatnonzero(_BITS & ~placed)[:-1]
    bits = np.zeros(len(CARDS), np.intp)
    bits[unplaced] = 1 << np.arange(len(unplaced))
    return bits


def deals_with_each_hand(masks: list[Masks], weights: list[Floats], bits: Masks) -> list[Floats]:
    """Sums, for each hand of each holder, the weights of the deals that have that hand.

    A deal's weight is the product of the weights of its hands.
    """
    everything = int(bits.sum())
    rows = np.zeros((len(masks), everything + 1))
    for row, mask, weight in zip(rows, masks, weights, strict=True):
        row[mask] = weight
    return [
        weight * ways[mask ^ everything].clip(min=0)
        for ways, mask, weight in zip(all_but_one(rows), masks, weights, strict=True)
    ]
