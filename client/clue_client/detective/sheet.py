"""The detective's sheet: a row for each card, and a column for each holder."""

from dataclasses import dataclass, field
from functools import reduce
from operator import or_, xor
from typing import TYPE_CHECKING, NamedTuple, Self, cast

from clue_client.detective.deck import CLASSIC, Deck
from clue_client.detective.knowledge import Holder, Knowledge
from clue_protocol.cards import Card, Kind, Triple

if TYPE_CHECKING:
    from clue_client.detective.hadamard import Floats


@dataclass(frozen=True, slots=True)
class Sheet:
    """What is known of who holds each card, with the odds if the deals were counted."""

    holders: tuple[Holder, ...]
    ticks: tuple[int, ...]  # a mask of cards for each holder
    crosses: tuple[int, ...]
    answers: tuple[tuple[int, int, int], ...] = ()  # a seat, three cards, a suggestion's number
    deals: int | None = None  # how many fit, where they have been counted
    counts: tuple[tuple[int, ...], ...] = ()  # and of those, how many for each card and holder
    deck: Deck = CLASSIC
    _numbers: dict[tuple[Card, Holder], tuple[int, ...]] | None = field(
        default=None, init=False, repr=False, compare=False
    )

    @classmethod
    def blank(cls, knowledge: Knowledge) -> Self:
        nothing = (0,) * len(knowledge.holders)
        return cls(knowledge.holders, nothing, nothing, deck=knowledge.deck)

    def holds(self, card: Card, holder: Holder) -> bool | None:
        """Returns True for a tick, False for a cross, and None for a cell that is still open."""
        if holder not in self.holders:
            self._check_spare_place(holder)
            return False
        column = self.holders.index(holder)
        if self.ticks[column] & self.deck.bit[card]:
            return True
        return False if self.crosses[column] & self.deck.bit[card] else None

    def holder(self, card: Card) -> Holder | None:
        for holder, ticks in zip(self.holders, self.ticks, strict=True):
            if ticks & self.deck.bit[card]:
                return holder
        return None

    def numbers(self, card: Card, seat: Holder) -> tuple[int, ...]:
        """Lists the suggestions that named this card, and for which the seat showed one unseen.

        One is left out once the seat is known to hold another of its cards, which explains it.
        """
        return self._numbers_by_cell().get((card, seat), ())

    def cards_unlike(self, other: "Sheet") -> tuple[Card, ...]:
        """Lists the cards whose rows differ on the other sheet: all of them, if the odds do."""
        if other is self:
            return ()
        if (self.holders, self.deals, self.counts) != (other.holders, other.deals, other.counts):
            return self.deck.cards
        masks = [*map(xor, self.ticks + self.crosses, other.ticks + other.crosses)]
        renumbered = self._numbers_by_cell().items() ^ other._numbers_by_cell().items()
        masks += (self.deck.bit[card] for (card, _), _ in renumbered)
        return self.deck.cards_in(reduce(or_, masks))

    def _numbers_by_cell(self) -> dict[tuple[Card, Holder], tuple[int, ...]]:
        if (numbers := self._numbers) is None:  # every cell is asked for, so all are found at once
            object.__setattr__(self, "_numbers", numbers := self._find_numbers())
        return numbers

    def _find_numbers(self) -> dict[tuple[Card, Holder], tuple[int, ...]]:
        found: dict[tuple[Card, Holder], list[int]] = {}
        for by, cards, number in self.answers:
            held = cards & self.ticks[by]
            if number and held.bit_count() < 2:
                for card in self.deck.cards_in(held or cards):
                    found.setdefault((card, by), []).append(number)
        return {cell: tuple(numbers) for cell, numbers in found.items()}

    def candidates(self, kind: Kind) -> tuple[Card, ...]:
        """Lists the cards that may be in the envelope. There is always one, even after a lie."""
        ruled_out = self.crosses[-1] & ~self.ticks[-1]
        deck = self.deck
        return deck.cards_in(deck.mask_of(deck.kinds[kind]) & ~ruled_out) or deck.kinds[kind]

    @property
    def solution(self) -> Triple | None:
        possible = self.ticks[-1] | ~self.crosses[-1]
        for kind in self.deck.kind_masks:
            if (possible & kind).bit_count() != 1:
                return None
        return cast(Triple, self.deck.cards_in(possible))

    def odds(self, card: Card, holder: Holder) -> float | None:
        """Returns the share of the fitting deals in which the holder has the card, if counted."""
        if holder not in self.holders:
            self._check_spare_place(holder)
            return 0.0 if self.deals else None
        if not self.deals:
            return None
        return self.counts[self.deck.number[card]][self.holders.index(holder)] / self.deals

    def _check_spare_place(self, holder: object) -> None:
        """Raises `ValueError` for a holder that this table lacks, unless it is for spare cards."""
        if holder not in ("rooms", "face_up"):
            last = sum(isinstance(it, int) for it in self.holders) - 1
            raise ValueError(
                f'A holder is a seat from 0 to {last}, "envelope", "rooms" or "face_up", '
                f"not {holder!r}."
            )


class WeightedOdds(NamedTuple):
    """Where the cards probably are, when some deals are taken to be likelier than others."""

    cells: "Floats"  # by card and holder, the envelope last
    likeliest: Triple  # the envelope with the best odds
    chance: float  # that it is the true one
