"""Writes facts down as ticks and crosses, deducing nothing. All reasoning starts from these."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import Self

from clue_client.detective.deck import Deck
from clue_client.detective.knowledge import Fact, Holder, Knowledge
from clue_client.detective.sheet import Sheet

Answer = tuple[int, int, int]  # a column, cards, a suggestion's number or 0


def observed(knowledge: Knowledge) -> Sheet:
    """Returns the sheet that records what was seen, and concludes nothing from it."""
    marks, deck = Marks.of(knowledge), knowledge.deck
    answers = card_by_card(marks.answers, deck)
    return Sheet(knowledge.holders, tuple(marks.ticks), tuple(marks.crosses), answers, deck=deck)


def card_by_card(answers: Iterable[Answer], deck: Deck) -> tuple[Answer, ...]:
    """Splits each answer by its cards, so that a tick for one leaves the others' numbers shown."""
    return tuple(
        (seat, deck.bit[card], number)
        for seat, cards, number in answers
        for card in deck.cards_in(cards)
    )


@dataclass(slots=True)
class Marks:
    """Masks of cards, by column. The envelope's column is the last."""

    deck: Deck
    ticks: list[int]
    crosses: list[int]
    answers: list[Answer]
    wrong: set[int]  # the accusations that failed

    @classmethod
    def of(cls, knowledge: Knowledge) -> Self:
        columns = len(knowledge.holders)
        marks = cls(knowledge.deck, [0] * columns, [0] * columns, [], set())
        marks.add(knowledge.facts, knowledge.holders, len(knowledge.names))
        return marks

    def add(self, facts: Iterable[Fact], holders: tuple[Holder, ...], seats: int) -> None:
        mask_of = self.deck.mask_of
        for verb, holder, cards, number, _ in facts:
            column, mask = holders.index(holder), mask_of(cards)
            match verb:
                case "passed" | "lacks":
                    self.crosses[column] |= mask
                case "answered":
                    self.answers.append((column, mask, number))
                case "has" | "showed" | "revealed":
                    self.ticks[column] |= mask
                case "unclaimed":
                    for seat in range(seats):
                        self.crosses[seat] |= mask
                case "accused":
                    self.wrong.add(mask)

    def copy(self) -> "Marks":
        return Marks(self.deck, self.ticks.copy(), self.crosses.copy(), self.answers, self.wrong)

    @property
    def placed(self) -> int:
        return reduce(or_, self.ticks)

    @property
    def clash(self) -> bool:
        """Tells whether a cell is both ticked and crossed, or a row is ticked twice."""
        return any(map(and_, self.ticks, self.crosses)) or sum(self.ticks) != self.placed
