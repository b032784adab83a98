"""Describes the cards of one box. A set of cards is a mask: an integer with bit n for card n."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import cast

from clue_protocol.cards import KINDS, Card, Kind, label, the
from clue_protocol.phrases import CardName, msg_in


class Deck:
    """The cards that a game is played with, and what each is called.

    Another box's ids are typed as `Card` too. Ask the deck, not `cards.py`, for their names.
    """

    def __init__(self, labels: Mapping[Kind, Mapping[str, str]]) -> None:
        """Takes, for each kind, the label of each card by its id."""
        of_kind = cast(Mapping[Kind, Mapping[Card, str]], labels)
        self._labels = {card: name for kind in KINDS for card, name in of_kind[kind].items()}
        self.kinds = {kind: tuple(of_kind[kind]) for kind in KINDS}
        self.kind_of = {card: kind for kind, cards in self.kinds.items() for card in cards}
        self.cards = tuple(self._labels)
        self.number = {card: n for n, card in enumerate(self.cards)}
        self.bit = {card: 1 << n for card, n in self.number.items()}
        self.everything = (1 << len(self.cards)) - 1
        self.mask_of = lru_cache(maxsize=4096)(self._mask_of)
        self.cards_in = lru_cache(maxsize=4096)(self._cards_in)
        self.kind_masks = tuple(map(self.mask_of, self.kinds.values()))
        self._key = (self.kind_masks, *self._labels.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deck) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[object, ...]:
        labels = {kind: {c: self.label(c) for c in cards} for kind, cards in self.kinds.items()}
        return Deck, (labels,)

    def _mask_of(self, cards: tuple[Card, ...]) -> int:
        return sum({self.bit[card] for card in cards})

    def _cards_in(self, mask: int) -> tuple[Card, ...]:
        return tuple(card for card, bit in self.bit.items() if mask & bit)

    def label(self, card: Card) -> str:
        """Returns the card's name as a sheet has it: "Plum", "Lead Pipe"."""
        return self._labels[card]

    def the(self, card: Card) -> str:
        """Returns the card's name as a sentence has it: "Plum", "the Lead Pipe"."""
        name = self.label(card)
        if isinstance(name, CardName):
            return the(card)
        if self.kind_of[card] == "suspect":
            return name
        return msg_in("a card as its box names it, of unknown gender", "the {card}", card=name)


CLASSIC = Deck({kind: {card: label(card) for card in cards} for kind, cards in KINDS.items()})


def bits_in(mask: int) -> Iterator[int]:
    """Yields each card of a mask, as a mask of its own."""
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest
