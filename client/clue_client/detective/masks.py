"""A set of cards as an integer, with bit n for the nth card."""

from collections.abc import Iterator
from functools import lru_cache

from clue_protocol.cards import CARDS, KINDS, Card

BIT: dict[Card, int] = {card: 1 << n for n, card in enumerate(CARDS)}
DECK = (1 << len(CARDS)) - 1


@lru_cache(maxsize=4096)
def mask_of(cards: tuple[Card, ...]) -> int:
    return sum({BIT[card] for card in cards})


def cards_in(mask: int) -> tuple[Card, ...]:
    return tuple(card for card, bit in BIT.items() if mask & bit)


def bits_in(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


KIND_MASKS = tuple(map(mask_of, KINDS.values()))
