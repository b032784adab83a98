"""The 29 Clue cards, as data. clue_cards.py carries them out."""

from msgspec import Struct, structs

from clue_protocol.cards import CARDS, Card, Kind, the
from clue_protocol.phrases import msg
from clue_protocol.wire.events import ClueDrawn, Effect


class ClueCard(Struct, frozen=True):
    """One card of the Clue deck."""

    effect: Effect
    text: str
    card: Card | None = None
    kind: Kind | None = None


DECK = (
    *(
        ClueCard("reveal_card", msg("Whoever holds {card} reveals it to all.", card=the(c)), card=c)
        for c in CARDS
    ),
    ClueCard(
        "name_card", msg("Name a suspect. Whoever holds it reveals it to all."), kind="suspect"
    ),
    ClueCard("name_card", msg("Name a weapon. Whoever holds it reveals it to all."), kind="weapon"),
    ClueCard("name_card", msg("Name a room. Whoever holds it reveals it to all."), kind="room"),
    ClueCard("all_reveal", msg("Every player reveals a card of their choice to all.")),
    ClueCard("all_show_left", msg("Every player shows a card of their choice to the next player.")),
    ClueCard("one_reveals", msg("Pick another player, who reveals a card of their choice to all.")),
    ClueCard("all_move", msg("Every player still in the game moves to a room of their choice.")),
    ClueCard(
        "new_passage", msg("Pick a room. Secret passages join it with every room that has one.")
    ),
)
_TEXTS = {(clue.effect, clue.card, clue.kind): clue.text for clue in DECK}


def text_of(drawn: ClueDrawn) -> str:
    """Returns what a Clue card says, as a phrase."""
    return _TEXTS.get((drawn.effect, drawn.card, drawn.kind), drawn.text)


def worded(drawn: ClueDrawn) -> ClueDrawn:
    """Returns the event with the card's text, which only version 1 of the rules sends."""
    if drawn.text:
        return drawn
    return structs.replace(drawn, text=str(text_of(drawn)))
