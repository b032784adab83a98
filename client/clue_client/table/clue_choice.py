"""The answer to a Clue card that a person is offered first."""

from collections.abc import Sequence

from clue_client.bots.naming import safest_to_name
from clue_client.detective import best_show
from clue_client.table.sheet.notes import Notes
from clue_protocol.cards import Card
from clue_protocol.view import View
from clue_protocol.wire.fields import Choice


def best_choice(view: View, notes: Notes) -> Choice:
    """Returns the answer to the standing Clue card that gives away no more than it must."""
    assert view.clue and view.you is not None
    cards = [value for value in view.may.choose if not isinstance(value, int)]
    if not cards:
        return view.may.choose[0]
    match view.clue.effect:
        case "name_card":
            return _card_to_name(view, notes, cards)
        case "all_move" | "new_passage":
            return _room_to_pick(view, notes, cards)
        case "all_show_left":
            return best_show(view, cards, (view.you + 1) % len(view.names))
    return best_show(view, cards, None)


def _card_to_name(view: View, notes: Notes, cards: Sequence[Card]) -> Card:
    """Returns a card that the person would learn from, or else the one that tells others least."""
    answer = _known_answer(notes, cards)
    if not answer and (unplaced := [*filter(notes.may_be_shown, cards)]):
        return unplaced[0]
    cleared = [card for card in cards if card != answer]
    return safest_to_name(view, notes.sheet, cleared)


def _room_to_pick(view: View, notes: Notes, rooms: Sequence[Card]) -> Card:
    """Returns a room with something to teach, and never the one known to be the answer."""
    answer = _known_answer(notes, rooms)
    unseen = {room for room, card in view.room_cards.items() if not card}
    others = (room for room in rooms if room != answer)
    return max(others, key=lambda room: (notes.suspected(room), room in unseen))


def _known_answer(notes: Notes, cards: Sequence[Card]) -> Card | None:
    """Returns the envelope's card of this kind, if the sheet or the person's own marks give it."""
    suspected = [*filter(notes.suspected, cards)]
    if len(suspected) == 1:
        return suspected[0]
    return next((card for card in cards if notes.holder(card) == "envelope"), None)
