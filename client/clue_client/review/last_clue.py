"""Tells the clue that a seat saw last, for the review's finding of what gave the answer away."""

from clue_client.text.names import seat_names
from clue_client.text.story import card_list, crime, everyone_passed, shown_card
from clue_protocol.cards import the
from clue_protocol.phrases import joined, msg
from clue_protocol.view import Suggestion, View
from clue_protocol.wire import events as e


def last_clue(view: View, you: int | None) -> str:
    """Tells the view's last event to the reader, whose seat `you` need not be the view's own."""
    names = seat_names(view)
    asked = view.suggestions[-1] if view.suggestions and not view.clue else None
    match view.events[-1]:
        case e.Passed() | e.Shown() as answer if asked:
            cards = card_list(asked.cards)
            if asked.seat == you:
                question = msg("You asked {cards}.", cards=cards)
            else:
                question = msg("{name} asked {cards}.", name=names[asked.seat], cards=cards)
            return joined([question, _answer(view, asked, answer, you)])
        case e.Shown(seat, _, card) if card:
            shown = shown_card(view, card)
            if seat == you:
                return msg("You had to show {card}, for a Clue card.", card=shown)
            return msg("{name} had to show {card}, for a Clue card.", name=names[seat], card=shown)
        case e.Peeked(_, room, card) if card:
            return msg("The card in {room} was {card}.", room=the(room), card=the(card))
        case e.Revealed(None, card):
            return msg(
                "A Clue card told everyone that nobody holds {card}.", card=shown_card(view, card)
            )
        case e.Revealed(int(seat), card):
            shown = shown_card(view, card)
            if seat == you:
                return msg("You had to reveal {card}, for a Clue card.", card=shown)
            return msg(
                "{name} had to reveal {card}, for a Clue card.", name=names[seat], card=shown
            )
        case e.Accused(seat) as accused:
            named = crime(accused.cards)
            if seat == you:
                return msg("You accused {crime}, and were wrong.", crime=named)
            return msg(
                "{name} accused {crime}, and {name:was|many=were} wrong.",
                name=names[seat],
                crime=named,
            )
    return msg("The deal itself.")


def _answer(view: View, asked: Suggestion, answer: e.Passed | e.Shown, you: int | None) -> str:
    name = seat_names(view)[answer.seat]
    if isinstance(answer, e.Shown):
        card = shown_card(view, answer.card)
        if answer.seat == you:
            return msg("You showed {card}.", card=card)
        return msg("{name} showed {card}.", name=name, card=card)
    if everyone_passed(view, asked):
        return msg("Nobody could answer.")
    return msg("You passed.") if answer.seat == you else msg("{name} passed.", name=name)
