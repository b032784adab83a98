"""What others ask of a player, to show a card or obey a Clue card, and which answer is best."""

from collections.abc import Sequence
from typing import NamedTuple

from clue_client.bots.naming import safest_to_name
from clue_client.detective import best_show
from clue_client.table.model import TableModel
from clue_client.table.sheet.live import LiveSheet
from clue_client.text import position
from clue_client.text.names import seat_names
from clue_client.text.story import crime
from clue_protocol.cards import Card, label
from clue_protocol.phrases import msg, msg_in
from clue_protocol.rules.deck import text_of
from clue_protocol.text import listed
from clue_protocol.view import Suggestion, View
from clue_protocol.wire.events import ClueDrawn
from clue_protocol.wire.fields import Choice
from clue_protocol.wire.intents import Choose, GameMove, Show

_LONGEST_NAMES = 19  # characters; a longer list is given as a count


class Answer(NamedTuple):
    """One way to answer, with what the player knows that bears on it."""

    label: str
    note: str
    move: GameMove


class QuestionWithAnswers(NamedTuple):
    """A question and its answers. `default` is the index of the one to offer first."""

    title: str
    text: str
    answers: list[Answer]
    default: int
    verb: str


def question(model: TableModel) -> QuestionWithAnswers | None:
    """Returns the open prompt's question, if it is to show a card or to obey a Clue card."""
    view, may = model.view, model.may
    if may.show and view.suggestions:
        return _showing(view, view.suggestions[-1], may.show)
    if may.choose and view.clue:
        return _choosing(model, view.clue, may.choose)
    return None


def _showing(view: View, asked: Suggestion, cards: Sequence[Card]) -> QuestionWithAnswers:
    name = seat_names(view)[asked.seat]
    answers = [Answer(label(card), _seen_by(view, card, asked.seat), Show(card)) for card in cards]
    best = best_show(view, cards, asked.seat)
    title = msg("Show {name} a card", name=name)
    text = msg("{name} {name:suggests|many=suggest} {crime}.", name=name, crime=crime(asked.cards))
    return QuestionWithAnswers(title, text, answers, cards.index(best), msg("show it"))


def _choosing(model: TableModel, clue: ClueDrawn, values: Sequence[Choice]) -> QuestionWithAnswers:
    answers = [_choice(model, clue, value) for value in values]
    default = values.index(best_choice(model.view, model.sheet))
    title = position.question(model.view)
    text = msg("Clue card: {text}", text=text_of(clue))
    return QuestionWithAnswers(title, text, answers, default, msg_in("key", "choose"))


def _choice(model: TableModel, clue: ClueDrawn, value: Choice) -> Answer:
    view = model.view
    assert view.you is not None
    if isinstance(value, int):
        return Answer(seat_names(view)[value], label(view.characters[value]), Choose(value))
    if clue.effect in ("name_card", "all_move", "new_passage"):
        _, gist = model.sheet.gist(value)
        return Answer(label(value), msg("still possible") if gist == "?" else gist, Choose(value))
    left = (view.you + 1) % len(view.names) if clue.effect == "all_show_left" else None
    return Answer(label(value), _seen_by(view, value, left), Choose(value))


def _seen_by(view: View, card: Card, asker: int | None) -> str:
    seats = view.has_seen.get(card, set())
    if asker is not None and asker in seats:
        return msg("○ has seen it")
    names = listed(seat_names(view)[seat] for seat in sorted(seats))
    if not names:
        return msg("seen by nobody")
    if len(names) <= _LONGEST_NAMES:
        return msg("seen by {names}", names=names)
    return msg("seen by {count} of the others", count=len(seats))


def best_choice(view: View, sheet: LiveSheet) -> Choice:
    """Returns the answer to the Clue card in play that gives away no more than it must."""
    assert view.clue and view.you is not None
    cards = [value for value in view.may.choose if not isinstance(value, int)]
    if not cards:
        return view.may.choose[0]
    match view.clue.effect:
        case "name_card":
            return _card_to_name(view, sheet, cards)
        case "all_move" | "new_passage":
            return _room_to_pick(view, sheet, cards)
        case "all_show_left":
            return best_show(view, cards, (view.you + 1) % len(view.names))
    return best_show(view, cards, None)


def _card_to_name(view: View, sheet: LiveSheet, cards: Sequence[Card]) -> Card:
    """Returns a card that the person would learn from, or else the one that tells others least."""
    if not sheet.concludes:
        # The person may have worked the answer out, so offer no card that could be it.
        placed = [card for card in cards if sheet.holder(card) not in (None, "envelope")]
        unticked = [card for card in cards if sheet.holder(card) != "envelope"]
        cleared = placed or [*filter(sheet.crossed_off, cards)] or unticked or cards
        return safest_to_name(view, sheet.deduced, cleared)
    answer = _known_answer(sheet, cards)
    if not answer and (unplaced := [*filter(sheet.may_be_shown, cards)]):
        return unplaced[0]
    cleared = [card for card in cards if card != answer]
    return safest_to_name(view, sheet.deduced, cleared)


def _room_to_pick(view: View, sheet: LiveSheet, rooms: Sequence[Card]) -> Card:
    """Returns a room with something to teach, and never the one known to be the answer."""
    if not sheet.concludes:  # only the person's own tick counts, so the choice is no hint
        return min(rooms, key=lambda room: sheet.marks.get((room, "envelope")) == "✓")
    answer = _known_answer(sheet, rooms)
    unseen = {room for room, card in view.room_cards.items() if not card}
    others = (room for room in rooms if room != answer)
    return max(others, key=lambda room: (sheet.suspected(room), room in unseen))


def _known_answer(sheet: LiveSheet, cards: Sequence[Card]) -> Card | None:
    """Returns the envelope's card of this kind, if the sheet or the person's own marks give it."""
    suspected = [*filter(sheet.suspected, cards)]
    if len(suspected) == 1:
        return suspected[0]
    return next((card for card in cards if sheet.holder(card) == "envelope"), None)
