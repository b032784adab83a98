"""Counts the deals that fit, in a time that falls as clues pile up.

Write a hand as a mask of the n cards not yet placed. Hands whose sizes add up to n make a deal
exactly when their XOR is all ones, so the number of ways to complete one hand is an XOR
convolution of the other holders' possible hands. The sizes fix the last bit, which is left out.

Floats count exactly here. The terms of a convolution add up to about 2**45 at the most (a
watcher of six players, who knows nothing), so its error is well under a half, and rounds away.
"""

from typing import NamedTuple

import numpy as np

from clue_client.detective.hadamard import Floats, all_but_one
from clue_client.detective.hands import ENVELOPES, Hands, hands_of, numbers_in, possible_envelopes
from clue_client.detective.knowledge import Knowledge
from clue_client.detective.marks import Marks
from clue_client.detective.masks import DECK
from clue_client.detective.pencil_rules import sharpen
from clue_protocol.cards import CARDS, KINDS


class Tally(NamedTuple):
    """How many deals fit, or how much they weigh."""

    cells: Floats  # by card and column
    envelopes: Floats  # by column of `ENVELOPES`


def tally(knowledge: Knowledge, weights: Floats | None = None) -> Tally:
    """`weights` is by card and column, and a deal weighs the product of its cells."""
    found = Tally(np.zeros((len(CARDS), len(knowledge.holders))), np.zeros(ENVELOPES.shape[1]))
    for sizes in knowledge.sizes:
        marks = Marks.of(knowledge)
        sharpen(marks, sizes)
        if not marks.clash and sum(sizes) + len(KINDS) == len(CARDS):
            _add(found, marks, sizes, weights)
    return found


def _add(found: Tally, marks: Marks, sizes: tuple[int, ...], weights: Floats | None) -> None:
    possible = possible_envelopes(marks)
    columns = [hands_of(marks, column, size) for column, size in enumerate(sizes)]
    columns.append(ENVELOPES[:, possible])
    if not all(hands.shape[1] for hands in columns):
        return
    if weights is None:
        deals = _deals_with_each_hand(columns, [np.ones(h.shape[1]) for h in columns], marks.placed)
        deals = [np.rint(counts) for counts in deals]
    else:
        # Ticked cells belong to every deal, so their weight is one common factor.
        ticked = (np.array(marks.ticks) >> np.arange(len(CARDS))[:, None] & 1).astype(bool)
        free, common = np.where(ticked, 1, weights), weights[ticked].prod()
        own = [free[:, column][hands].prod(axis=0) for column, hands in enumerate(columns)]
        deals = [common * weight for weight in _deals_with_each_hand(columns, own, marks.placed)]
    found.envelopes[possible] += deals[-1]
    for column, (hands, counts) in enumerate(zip(columns, deals, strict=True)):
        each_card = np.concatenate([counts] * len(hands)) if len(hands) else counts[:0]
        found.cells[:, column] += np.bincount(hands.ravel(), each_card, len(CARDS))
    for column, ticks in enumerate(marks.ticks[:-1]):
        found.cells[numbers_in(ticks), column] += deals[-1].sum()


def _deals_with_each_hand(columns: list[Hands], weights: list[Floats], placed: int) -> list[Floats]:
    unplaced = numbers_in(DECK & ~placed)[:-1]
    bits = np.zeros(len(CARDS), np.intp)
    bits[unplaced] = 1 << np.arange(len(unplaced))
    everything = int(bits.sum())
    # A hand that is wholly known changes no count, and so is spared the work.
    masks = {n: bits[hands].sum(axis=0) for n, hands in enumerate(columns) if len(hands)}
    rows = np.zeros((len(masks), everything + 1))
    for row, (column, mask) in zip(rows, masks.items(), strict=True):
        row[mask] = weights[column]
    deals = [np.zeros(1)] * len(columns)
    for ways, (column, mask) in zip(all_but_one(rows), masks.items(), strict=True):
        deals[column] = weights[column] * ways[mask ^ everything].clip(min=0)
    return deals
