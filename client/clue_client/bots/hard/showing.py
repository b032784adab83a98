"""Chooses the card to show that does a rival the least good."""

from collections.abc import Sequence

from clue_protocol.cards import KIND_OF, Card
from clue_protocol.view import View

# The harm of showing a room, and the harm saved for each rival who has seen the card already.
# The unit is the harm of holding one more card of its kind.
_A_ROOM = 1.6
_A_WITNESS = 1.2


def least_telling(view: View, cards: Sequence[Card], to: int) -> Card:
    """Returns a card that the rival has seen, or else one of a kind that we hold few of.

    We are nearest to solving the kinds that we hold most of, and so have a lead there to keep.
    """

    def harm(card: Card) -> tuple[bool, float]:
        kind, witnesses = KIND_OF[card], view.has_seen[card]
        held = sum(KIND_OF[other] == kind for other in view.hand)
        room = _A_ROOM if kind == "room" else 0
        return to not in witnesses, held + room - _A_WITNESS * len(witnesses)

    return min(cards, key=harm)
