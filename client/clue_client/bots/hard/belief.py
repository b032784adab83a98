"""Where the cards probably are: every deal that fits, weighed by how its players have played.

The detective weighs a deal card by card. Whether a player bluffs shows only in a hand as a whole,
so this puts the detective's parts together again with a weight for each hand.
"""

from math import prod
from typing import NamedTuple, cast

import numpy as np

from clue_client.bots.hard.reading import likelihoods
from clue_client.detective import Knowledge
from clue_client.detective.hadamard import Floats, all_but_one
from clue_client.detective.hands import ENVELOPES, Hands, hands_of, numbers_in, possible_envelopes
from clue_client.detective.marks import Marks
from clue_client.detective.masks import DECK
from clue_client.detective.pencil_rules import sharpen
from clue_protocol.cards import CARDS, Triple
from clue_protocol.view import View

# A total this small beside the product of the hands' own totals may be all rounding error.
_TOO_FAINT = 1e-15


class Belief(NamedTuple):
    cells: Floats  # by card and holder, the envelope last
    envelopes: Floats  # by column of `ENVELOPES`

    @property
    def likeliest(self) -> Triple:
        return cast(Triple, tuple(CARDS[card] for card in ENVELOPES[:, self.envelopes.argmax()]))


def believe(view: View) -> Belief | None:
    """None if no deal fits, which takes a referee that lies."""
    knowledge = Knowledge.of(view)
    marks, sizes = Marks.of(knowledge), knowledge.sizes[0]
    sharpen(marks, sizes)
    possible = possible_envelopes(marks)
    choices = [hands_of(marks, column, size) for column, size in enumerate(sizes)]
    choices.append(ENVELOPES[:, possible])
    hands = [_spread(cards, ticks) for cards, ticks in zip(choices, marks.ticks, strict=True)]
    if marks.clash or not all(map(len, hands)):
        return None
    for weights in (likelihoods(view, hands), [np.ones(len(each)) for each in hands]):
        deals = _deals_with_each_hand(hands, weights, marks.placed)
        if min(map(np.sum, deals)) > _TOO_FAINT * prod(map(np.sum, weights)):
            shares = [weight / weight.sum() for weight in deals]
            envelopes = np.zeros(len(possible))
            envelopes[possible] = shares[-1]
            return Belief(np.column_stack([*map(np.matmul, shares, hands)]), envelopes)
    return None


def _spread(choices: Hands, ticks: int) -> Floats:
    """A row for each hand, with a 1 under each of its cards."""
    hands = np.zeros((choices.shape[1], len(CARDS)))
    hands[np.arange(len(hands)), choices] = 1
    hands[:, numbers_in(ticks)] = 1
    return hands


def _deals_with_each_hand(hands: list[Floats], weights: list[Floats], placed: int) -> list[Floats]:
    """Hands make a deal when their XOR is all of the unplaced cards, as the detective counts."""
    unplaced = numbers_in(DECK & ~placed)[:-1]
    bits = np.zeros(len(CARDS))
    bits[unplaced] = 1 << np.arange(len(unplaced))
    everything = int(bits.sum())
    masks = [(each @ bits).astype(np.intp) for each in hands]
    rows = np.zeros((len(hands), everything + 1))
    for row, mask, weight in zip(rows, masks, weights, strict=True):
        row[mask] = weight
    return [
        weight * ways[mask ^ everything].clip(min=0)
        for ways, mask, weight in zip(all_but_one(rows), masks, weights, strict=True)
    ]
