"""Counts the deals of any deck, in integers, by placing one card at a time.

All holders share one decision diagram. A node stands for the ways in which a hand can still be
completed, and leads to one node if the holder skips the next card, and another if they take it.
Two holders whose hands can be completed in the same ways are at the same node.

A state is every holder's node. The number of ways to finish the deal does not depend on who is at
which, so states are sorted before they are looked up, and far fewer need to be counted.
"""

import time
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from math import inf, log2
from operator import or_
from random import Random

from clue_client.detective.deck import bits_in
from clue_client.detective.knowledge import Knowledge
from clue_client.detective.marks import Marks
from clue_client.detective.pencil_rules import sharpen

State = tuple[int, ...]  # a node for each holder
Needs = frozenset[int]  # masks, each of which must share a card with the hand

_DEAD, _FULL = 0, 1  # the nodes of a hand that cannot be completed, and of a complete one
# In choosing an order: what a need that is partly placed costs, and a cross that is yet to come.
_OPEN_NEED, _LATER_CROSS = 0.7, 0.3
# What is kept in memory, in bytes, as measured on CPython: for each node that is looked for, for
# each state, and for each holder in a state. A layer of `counts` also has an integer for each.
_NODE_BYTES, _STATE_BYTES, _HOLDER_BYTES, _INTEGER_BYTES = 500, 150, 8, 48


class CountTooLarge(Exception):
    """A count was given up, because it needed more time or memory than it was allowed."""


class Placements:
    """Every deal that fits, as the paths through the states that placing the cards leads to."""

    def __init__(self, knowledge: Knowledge, seconds: float = inf, megabytes: float = inf) -> None:
        """Counts the deals. This and `counts` share the limits, and raise `CountTooLarge`."""
        self._deadline = time.monotonic() + seconds
        self._most_bytes = megabytes * 1e6
        self._state_bytes = _STATE_BYTES + _HOLDER_BYTES * len(knowledge.holders)
        self._marks = marks = Marks.of(knowledge)
        sharpen(marks, *knowledge.size_limits)
        self._skip, self._take = [_DEAD, _FULL], [_DEAD, _DEAD]  # where each node leads
        self._ways: dict[State, int] = {(_FULL,) * len(marks.ticks): 1}
        self._cards: list[int] = []
        self._starts: list[State] = []
        if not marks.clash:
            dealt = len(marks.deck.cards) - len(marks.deck.kinds)
            self._build([sizes for sizes in knowledge.sizes if sum(sizes) == dealt])
        self.deals = sum(map(self._ways_from, self._starts))

    def counts(self) -> list[list[int]]:
        """Counts, by card and column, the deals that have that card there."""
        columns = range(len(self._marks.ticks))
        # Sorting forgets who is at which node. So each place in a state carries the number of
        # paths that put each holder there, packed in one integer to be added all at once.
        width = self.deals.bit_length()
        entry_bytes = self._state_bytes + len(columns) * (_INTEGER_BYTES + width * len(columns) / 8)
        layer: dict[State, list[int]] = {}
        for start in self._starts:
            self._carry(layer, start, [1 << width * column for column in columns])
        packed = dict.fromkeys(self._cards, 0)
        for card in self._cards:
            before, layer = layer, {}
            for state, paths in before.items():
                self._check_limits((len(before) + len(layer)) * entry_bytes)
                for taker, after in self._moves(state):
                    packed[card] += paths[taker] * self._carry(layer, after, paths)
        return [
            [packed[card] >> width * column & (1 << width) - 1 for column in columns]
            if card in packed
            else [self.deals if ticks & card else 0 for ticks in self._marks.ticks]
            for card in self._marks.deck.bit.values()
        ]

    def draw(self, random: Random) -> list[int]:
        """Draws a deal uniformly, and returns each column's hand."""
        rank = random.randrange(self.deals)

        def choose(states: Sequence[Sequence[int]]) -> int:
            nonlocal rank
            chosen = 0
            while rank >= (ways := self._ways_from(states[chosen])):
                rank -= ways
                chosen += 1
            return chosen

        hands = self._marks.ticks.copy()
        state: Sequence[int] = self._starts[choose(self._starts)]
        for card in self._cards:
            moves = [*self._moves(state)]
            taker, state = moves[choose([after for _, after in moves])]
            hands[taker] |= card
        return hands

    def _build(self, every_size: list[tuple[int, ...]]) -> None:
        """Builds the decision diagram, and the starting state for each set of hand sizes."""
        marks = self._marks
        deck, unplaced = marks.deck, marks.deck.everything & ~marks.placed
        allowed = [unplaced & ~crosses for crosses in marks.crosses]
        needs = [_needs(marks, column, cards) for column, cards in enumerate(allowed)]
        self._cards = _in_a_good_order([*bits_in(unplaced)], allowed, needs)
        nodes: dict[tuple[int, int], int] = {}

        @cache
        def node(step: int, allowed: int, wanted: int, needs: Needs) -> int:
            if not 0 <= wanted <= allowed.bit_count() or 0 in needs or (needs and not wanted):
                return _DEAD
            if step == len(self._cards):
                return _FULL
            self._check_limits(node.cache_info().currsize * _NODE_BYTES)
            card = self._cards[step]
            rest = allowed & ~card
            skip = node(step + 1, rest, wanted, frozenset(need & ~card for need in needs))
            take = _DEAD
            if allowed & card:
                unmet = frozenset(need for need in needs if not need & card)
                take = node(step + 1, rest, wanted - 1, unmet)
            if skip == take == _DEAD:
                return _DEAD
            if (skip, take) not in nodes:
                nodes[skip, take] = len(self._skip)
                self._skip.append(skip)
                self._take.append(take)
            return nodes[skip, take]

        for sizes in every_size:
            hands = zip(allowed, (*sizes, len(deck.kinds)), marks.ticks, needs, strict=True)
            start = tuple(node(0, may, size - has.bit_count(), n) for may, size, has, n in hands)
            if _DEAD not in start:
                self._starts.append(start)
        node.cache_clear()

    def _moves(self, state: Sequence[int]) -> Iterator[tuple[int, list[int]]]:
        """Yields each place in the state that may take the next card, and the nodes that follow."""
        skip, take = self._skip, self._take
        skipped = [skip[node] for node in state]
        must_take = skipped.count(_DEAD)
        if must_take > 1:
            return
        for taker in (skipped.index(_DEAD),) if must_take else range(len(state)):
            if taken := take[state[taker]]:
                after = skipped.copy()
                after[taker] = taken
                yield taker, after

    def _ways_from(self, nodes: Sequence[int]) -> int:
        state = tuple(sorted(nodes))
        ways = self._ways.get(state)
        if ways is None:
            self._check_limits()
            ways = 0
            for _, after in self._moves(state):
                ways += self._ways_from(after)
            self._ways[state] = ways
        return ways

    def _carry(self, layer: dict[State, list[int]], nodes: Sequence[int], paths: list[int]) -> int:
        """Adds the paths to the state of these nodes, and returns the ways on from there."""
        state = tuple(sorted(nodes))
        if ways := self._ways[state]:
            order = sorted(range(len(nodes)), key=nodes.__getitem__)
            if earlier := layer.get(state):
                for place, source in enumerate(order):
                    earlier[place] += paths[source]
            else:
                layer[state] = [paths[source] for source in order]
        return ways

    def _check_limits(self, other_bytes: float = 0) -> None:
        """Gives up past the deadline, or if the states and `other_bytes` take too much memory."""
        used = len(self._ways) * self._state_bytes + other_bytes
        if used > self._most_bytes or time.monotonic() > self._deadline:
            raise CountTooLarge


def _needs(marks: Marks, column: int, allowed: int) -> Needs:
    """Returns the sets of cards from each of which this holder must still be given one."""
    masks = [cards for holder, cards, _ in marks.answers if holder == column]
    if column == len(marks.ticks) - 1:
        # Three cards are an envelope if there is one of each kind, and a wrong accusation means
        # that one of them is some other card.
        masks += [*marks.deck.kind_masks, *(~accused for accused in marks.wrong)]
    return frozenset(mask & allowed for mask in masks if not mask & marks.ticks[column])


def _in_a_good_order(cards: list[int], allowed: list[int], needs: list[Needs]) -> list[int]:
    """Orders the cards greedily, so as to keep the states few. Any order counts rightly."""

    def cost(done: int) -> float:
        bits = 0.0
        for may, wanted in zip(allowed[:-1], needs, strict=False):
            bits += log2(1 + (may & done).bit_count())
            bits += _OPEN_NEED * sum(1 for need in wanted if need & done and need & ~done)
        return bits + _LATER_CROSS * sum((left & ~done & ~may).bit_count() for may in allowed)

    order: list[int] = []
    left, done = reduce(or_, cards, 0), 0
    while cards:
        order.append(best := min(cards, key=lambda card: cost(done | card)))
        cards.remove(best)
        done |= best
    return order
