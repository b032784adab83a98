"""The 29 Clue cards, as data. clue_cards.py carries them out."""

from msgspec import Struct, structs

from clue_protocol.cards import CARDS, KINDS, Card, Kind, the
from clue_protocol.wire.events import ClueDrawn, Effect


class ClueCard(Struct, frozen=True):
    """One card of the Clue deck."""

    effect: Effect
    text: str
    card: Card | None = None
    kind: Kind | None = None


DECK = (
    *(ClueCard("reveal_card", f"Whoever holds {the(c)} reveals it to all.", card=c) for c in CARDS),
    *(
        ClueCard("name_card", f"Name a {kind}. Whoever holds it reveals it to all.", kind=kind)
        for kind in KINDS
    ),
    ClueCard("all_reveal", "Every player reveals a card of their choice to all."),
    ClueCard("all_show_left", "Every player shows a card of their choice to the next player."),
    ClueCard("one_reveals", "Pick another player, who reveals a card of their choice to all."),
    ClueCard("all_move", "Every player still in the game moves to a room of their choice."),
    ClueCard("new_passage", "Pick a room. Secret passages join it with every room that has one."),
)
_TEXTS = {(clue.effect, clue.card, clue.kind): clue.text for clue in DECK}


def worded(drawn: ClueDrawn) -> ClueDrawn:
    """Returns the event with the card's text, which only version 1 of the rules sends."""
    if drawn.text:
        return drawn
    return structs.replace(drawn, text=_TEXTS.get((drawn.effect, drawn.card, drawn.kind), ""))
