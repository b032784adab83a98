"""Chooses the card to name on a Clue card, for a player who has nothing to learn from it."""

from collections.abc import Sequence

from clue_client.detective import Sheet
from clue_protocol.cards import Card
from clue_protocol.view import View
from clue_protocol.wire.events import Revealed


def safest_to_name(view: View, sheet: Sheet, cards: Sequence[Card]) -> Card:
    """Returns the card whose holder the most rivals know already, to be revealed to all."""
    public = {*view.face_up, *(event.card for event in view.events if isinstance(event, Revealed))}

    def rivals_who_know(card: Card) -> int:
        if card in public:
            return len(view.names) - 1
        if card in view.hand:
            return len(view.has_seen[card])
        return 1 if isinstance(sheet.holder(card), int) else 0

    return max(cards, key=lambda card: (rivals_who_know(card), card not in view.hand))
