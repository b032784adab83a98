"""Where the cards probably are: every deal that fits, weighed by how its players have played.

The detective counts every deal alike. Whether a player bluffs shows only in a hand as a whole, so
this uses the detective's counter with a weight for each hand.
"""

from math import prod
from typing import NamedTuple, cast

import numpy as np

from clue_client.bots.hard.reading import likelihoods
from clue_client.detective import Knowledge
from clue_client.detective.counter import deals_with_each_hand, unplaced_bits
from clue_client.detective.hadamard import Floats
from clue_client.detective.hands import ENVELOPES, Hands, hands_of, numbers_in, possible_envelopes
from clue_client.detective.marks import Marks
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
    bits = unplaced_bits(marks.placed)
    masks = [(each @ bits).astype(np.intp) for each in hands]
    for weights in (likelihoods(view, hands), [np.ones(len(each)) for each in hands]):
        deals = deals_with_each_hand(masks, weights, bits)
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
