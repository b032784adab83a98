"""clue simulate --players first_bot.py:Secretive,normal,normal"""

from collections.abc import Sequence

from clue_client import Bot, Card


class Secretive(Bot):
    def what_to_show(self, cards: Sequence[Card], to: int) -> Card:
        """A card that this player has seen, or else the one that most others have."""
        seen_by = self.view.has_seen
        return max(cards, key=lambda card: (to in seen_by[card], len(seen_by[card])))
