"""Sums up what happened since a player's last turn, to open their next one."""

from collections.abc import Iterator
from typing import NamedTuple

from clue_client.table.model import TableModel
from clue_client.text.story import by_stand_in, card_list, crime, is_your_token, tell, who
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
    """Returns the recap, if there is news, from the start of your turn until your first move."""
    view = model.view
    if model.coach:
        return None
    if not (model.prompt and view.you is not None and view.events[-1] == e.Turn(view.you)):
        return None
    since, has_played = len(view.events) - 1, False
    for at in reversed(range(since)):
        if isinstance(event := view.events[at], e.Turn):
            if has_played := event.seat == view.you:
                break
            since = at
    lines = [*_news(view, view.events[since:])]
    learnt = model.new_marks.in_words(model.sheet)
    if not (lines or learnt):
        return None
    return Recap(msg("Since your last turn") if has_played else msg("So far"), lines, learnt)


def _news(view: View, events: list[e.Event]) -> Iterator[RecapLine]:
    count = sum(isinstance(event, e.Suggested) for event in events)
    suggestions = iter(view.suggestions[len(view.suggestions) - count :])
    called_to = None
    for event in events:
        match event:
            case e.Suggested():
                asked = next(suggestions)
                text, seat = _in_a_line(view, asked), asked.seat
                yield RecapLine(text, "", asked.number, who(view, seat), view.characters[seat])
            case e.Accused(seat):
                text = msg(
                    "{name} accused {crime}: wrong!", name=who(view, seat), crime=crime(event.cards)
                )
                yield RecapLine(text, "bad", None, who(view, seat), view.characters[seat])
            case e.Revealed() | e.PassageOpened() | e.HandedOver():
                yield RecapLine(tell(event, view), "accent")
            case e.Moved(piece, str(room), "suggestion") if is_your_token(view, piece):
                called_to = room
    if called_to and called_to == view.room:
        yield RecapLine(msg("You were called to {room}.", room=the(called_to)), "accent")


def _in_a_line(view: View, asked: Suggestion) -> str:
    question = msg(
        "{name} asked {cards}.", name=who(view, asked.seat), cards=card_list(asked.cards)
    )
    others = listed(who(view, seat) for seat, _ in asked.shows if seat != view.you)
    you_showed = by_stand_in(msg("You showed.")) if asked.by_stand_in else msg("You showed.")
    answers = [
        you_showed if view.you in dict(asked.shows) else "",
        others and msg("{name} showed.", name=others),
    ]
    return joined([question, joined(answers) or msg("Nobody showed.")])
