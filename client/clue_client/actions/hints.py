"""Words the hint for whatever the game is asking a player now."""

import asyncio

from clue_client.detective import Hint, answers_left, best_show, best_suggestions, card_name
from clue_client.table.question import best_choice
from clue_client.table.sheet.live import LiveSheet
from clue_client.text.names import seat_names
from clue_client.text.story import crime
from clue_protocol.board import distances
from clue_protocol.cards import ROOMS, Room, the
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.view import View

_MOST_SUGGESTIONS = 5
_USUAL_ROLL = 7


async def hint_for(view: View, sheet: LiveSheet) -> list[str]:
    """Answers the question that is open. The sheet's deals must have been counted."""
    may, knowledge = view.may, sheet.knowledge
    if may.show:
        card = best_show(knowledge, may.show, view.suggestions[-1].seat)
        return [msg("Showing {card} gives least away.", card=card_name(knowledge, card))]
    if may.choose:
        return [_for_a_clue_card(view, sheet)]
    if view.ended:
        return [msg("The game is over.")]
    if view.you in view.out:
        return [msg("You are out.")]
    if solution := sheet.deduced.solution:
        certain = msg("You can be certain: accuse {crime}.", crime=crime(solution))
        is_outside = (may.roll or may.move or may.end_turn) and not may.accuse
        return [certain, msg("You can accuse only in a room.")] if is_outside else [certain]
    here = view.room if view.may_suggest_on_stay else None
    near = may.suggest or [room for room in ROOMS if room in (here, *may.move, *may.passage)]
    # Before the roll, any room may yet be in reach.
    rooms = near if near and not may.roll else ROOMS
    hints = await asyncio.to_thread(best_suggestions, knowledge, rooms, sheet.deduced)
    answers = await asyncio.to_thread(answers_left, knowledge, sheet.deduced)
    if may.end_turn and not (may.suggest or may.roll or may.move or may.passage or may.stay):
        return [
            msg("{answers} answers are left, so do not accuse yet. End your turn.", answers=answers)
        ]
    if may.roll or (may.move and not near):
        hints.sort(key=lambda hint: hint.bits / _turns_to_ask(view, hint.cards[2]), reverse=True)
    lines = [
        msg("{answers} answers are left. This would teach you most:", answers=answers)
        if len(hints) == 1
        else msg("{answers} answers are left. These would teach you most:", answers=answers)
    ]
    for hint in hints[:_MOST_SUGGESTIONS]:
        lines.append(joined(["  ", hint_line(hint, answers, crime(hint.cards))], ""))
    if not hints or may.suggest:
        return lines
    room = hints[0].cards[2]
    if room == here and may.stay:
        return [msg("Stay in {room}.", room=the(room)), *lines]
    if room in may.passage:
        return [msg("Take the secret passage to {room}.", room=the(room)), *lines]
    if may.roll:
        return [msg("Roll, and head for {room}.", room=the(room)), *lines]
    return [msg("Head for {room}.", room=the(room)), *lines] if may.move else lines


def hint_line(hint: Hint, answers: int, cards: str) -> str:
    """Says how many of the answers a suggestion should leave. `cards` are the words for it."""
    return plural(
        "{crime} (should leave {count} answer)",
        "{crime} (should leave about {count} answers)",
        hint.should_leave(answers),
        crime=cards,
    )


def _turns_to_ask(view: View, room: Room) -> float:
    """Estimates the turns until a player can suggest in a room, since a far one teaches later."""
    assert view.place is not None
    if room == view.room:
        return 1 if view.may_suggest_on_stay else 2  # out, and in again
    if room in view.may.passage:
        return 1
    return max(1, distances(view.place)[room] / _USUAL_ROLL)


def _for_a_clue_card(view: View, sheet: LiveSheet) -> str:
    assert view.clue
    choice = best_choice(view, sheet)
    if isinstance(choice, int):
        name = seat_names(view)[choice]
        return msg("Pick anyone, such as {name}: it gives nothing of yours away.", name=name)
    card = card_name(sheet.knowledge, choice)
    match view.clue.effect:
        case "name_card" if sheet.may_be_shown(choice) and sheet.holder(choice) is None:
            return msg("Name {card}: you do not know yet who has it.", card=card)
        case "name_card":
            return msg("Name {card}: that tells the others least.", card=card)
        case "all_move" | "new_passage" if sheet.suspected(choice):
            return msg("Choose {room}: it may be in the envelope, so ask there.", room=card)
        case "all_move" | "new_passage":
            return msg("Choose {room}: that keeps the envelope's room secret.", room=card)
    return msg("Showing {card} gives least away.", card=card)
