"""Sums up what happened since a player's last turn or, at a slow table, their last visit."""

from collections.abc import Iterator
from typing import NamedTuple

from clue_client.table.model import TableModel
from clue_client.text.story import (
    by_stand_in,
    card_list,
    crime,
    everyone_passed,
    is_your_token,
    showed_in_brief,
    tell,
    who,
)
from clue_client.text.tone import Tone
from clue_protocol.cards import the
from clue_protocol.phrases import joined, msg
from clue_protocol.text import listed
from clue_protocol.view import Suggestion, View
from clue_protocol.wire import events as e


class RecapLine(NamedTuple):
    """One piece of news, with the name and the character of the player whose move it was."""

    text: str
    tone: Tone = ""
    number: int | None = None  # a suggestion's, as on the sheet
    name: str = ""
    character: str = ""


class Recap(NamedTuple):
    """The others' turns in a line each, and the ticks that are new on the sheet."""

    title: str
    lines: list[RecapLine]
    learnt: list[str]


def recap(model: TableModel) -> Recap | None:
    """Returns the recap, if there is news, from the start of your turn until your first move.

    At a slow table there is also one on arriving, whoever's turn it is.
    """
    view, seen = model.view, model.seen_before
    if model.coach:
        return None
    starts = []
    opens_turn = model.prompt and view.you is not None and view.events[-1] == e.Turn(view.you)
    if opens_turn:
        starts.append(_since_last_turn(view))
    if seen is not None and seen < len(view.events):
        starts.append(_since_last_visit(view, seen))
    if not starts:
        return None
    since, title = min(starts, key=lambda start: start[0])
    lines = [*_news(view, since)]
    learnt = model.new_marks.in_words(model.sheet)
    return Recap(title, lines, learnt) if lines or (learnt and opens_turn) else None


def _since_last_turn(view: View) -> tuple[int, str]:
    """Returns the index of the first event to sum up, and the title."""
    since = len(view.events) - 1
    for at in reversed(range(since)):
        if isinstance(event := view.events[at], e.Turn):
            if event.seat == view.you:
                return since, msg("Since your last turn")
            since = at
    return since, msg("So far")


def _since_last_visit(view: View, seen: int) -> tuple[int, str]:
    """Returns the index of the first event to sum up, and the title.

    It is the start of the turn in which the person left, since that turn's answers may be new.
    """
    turns = (at for at in reversed(range(seen)) if isinstance(view.events[at], e.Turn))
    return next(turns, 0), msg("Since your last visit") if seen else msg("So far")


def _news(view: View, since: int) -> Iterator[RecapLine]:
    events = view.events[since:]
    count = sum(isinstance(event, e.Suggested) for event in events)
    suggestions = iter(view.suggestions[len(view.suggestions) - count :])
    called_to = None
    if any(at >= since and _is_step_of_turn(view.events[at]) for at in view.stood_in):
        yield RecapLine(msg("A stand-in played your turn."), "accent")
    for event in events:
        match event:
            case e.Suggested():
                asked = next(suggestions)
                text, seat = _in_a_line(view, asked), asked.seat
                yield RecapLine(text, "", asked.number, who(view, seat), view.characters[seat])
            case e.Accused(seat, right=False) if seat != view.you:
                text = msg(
                    "{name} accused {crime}: wrong!", name=who(view, seat), crime=crime(event.cards)
                )
                yield RecapLine(text, "bad", None, who(view, seat), view.characters[seat])
            case e.Accused() | e.Revealed() | e.PassageOpened() | e.HandedOver():
                yield RecapLine(tell(event, view), "accent")
            case e.Moved(piece, str(room), "suggestion") if is_your_token(view, piece):
                called_to = room
    if called_to and called_to == view.room:
        yield RecapLine(msg("You were called to {room}.", room=the(called_to)), "accent")


def _is_step_of_turn(event: e.Event) -> bool:
    walks = isinstance(event, e.Moved) and event.how in ("walk", "passage")
    return walks or isinstance(event, e.Rolled | e.Stayed | e.Suggested)


def _in_a_line(view: View, asked: Suggestion) -> str:
    cards = card_list(asked.cards)
    question = msg("{name} asked {cards}.", name=who(view, asked.seat), cards=cards)
    if asked.seat == view.you:
        question = msg("You asked {cards}.", cards=cards)
        question = by_stand_in(question) if asked.by_stand_in else question
    others = listed(who(view, seat) for seat, _ in asked.shows if seat != view.you)
    you_showed = msg("You showed.")
    if asked.by_stand_in and view.you is not None:  # so they do not know which card it was
        you_showed = by_stand_in(showed_in_brief(view, view.you, dict(asked.shows).get(view.you)))
    answers = [
        you_showed if view.you in dict(asked.shows) else "",
        others and msg("{name} showed.", name=others),
    ]
    nobody = msg("Nobody showed.") if everyone_passed(view, asked) else ""
    return joined([question, joined(answers) or nobody])
