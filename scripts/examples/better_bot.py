"""clue simulate --players better_bot.py:Listener,normal,normal --games 1000"""

from collections.abc import Sequence
from typing import TypeVar

from clue_client import SUSPECTS, WEAPONS, Bot, Card, Room, Triple

AnyCard = TypeVar("AnyCard", bound=Card)


class Listener(Bot):
    """Players seldom name their own cards, so it asks about those that the others ask about."""

    def what_to_suggest(self, rooms: Sequence[Room]) -> Triple:
        return self.likeliest(SUSPECTS), self.likeliest(WEAPONS), self.likeliest(rooms)

    def likeliest(self, cards: Sequence[AnyCard]) -> AnyCard:
        return max(self.random.sample(cards, len(cards)), key=self.suspicion)

    def suspicion(self, card: Card) -> int:
        """How many players seem not to hold the card."""
        if self.sheet.holds(card, "envelope") is False:
            return -1
        seats = range(len(self.view.names))
        lack = {seat for seat in seats if self.sheet.holds(card, seat) is False}
        named = {asked.seat for asked in self.view.suggestions if card in asked.cards}
        return len(lack | named)
