"""Tells a game in one line for each turn, for someone who listens to it."""

from clue_client.text import story as told
from clue_protocol.cards import the
from clue_protocol.phrases import joined, msg
from clue_protocol.view import View
from clue_protocol.wire import events as e

_NO_TURNS = msg("No turns yet.")


class TurnTeller:
    """Gathers a turn's events, without its dice and footsteps, until its line is taken."""

    def __init__(self) -> None:
        self._sentences: list[str] = []
        self._move = ""  # told only if no suggestion follows, since that names the room
        self._passed: list[int] = []

    @property
    def has_news(self) -> bool:
        """Returns whether the line so far has more than a move in it."""
        return bool(self._sentences or self._passed)

    def add(self, event: e.Event, view: View) -> None:
        """Adds an event that the view has just applied."""
        match event:
            case e.Turn(seat) if seat != view.you:
                pass
            case e.Rolled(seat, dice):
                if seat == view.you:
                    self._say(msg("You rolled {total}.", total=sum(dice)), view)
            case e.Moved(piece, str(room), "suggestion"):
                if told.is_called_in(view, piece):
                    self._say(msg("You are called to {room}.", room=the(room)), view)
            case e.Moved(how="walk" | "passage") | e.Stayed():
                self._move = told.tell(event, view)
            case e.Suggested():
                self._move, asked = "", view.suggestions[-1]
                text = joined([f"{asked.number}.", told.suggested_in_brief(view, asked)])
                self._say(told.crediting_stand_in(text, event, view), view)
            case e.Passed(seat):
                self._passed.append(seat)
                if told.everyone_passed(view, view.suggestions[-1]):
                    self._passed = []
                    self._say(told.NOBODY_ANSWERED, view)
            case e.Shown(seat, to, card) if to != view.you and not view.clue:  # to whoever asked
                text = told.showed_in_brief(view, seat, card)
                self._say(told.crediting_stand_in(text, event, view), view)
            case e.Peeked(seat) if seat != view.you:
                pass  # everyone who enters that room does
            case _:
                self._say(told.tell(event, view), view)

    def take(self, view: View) -> list[str]:
        """Returns the line so far, if it has anything in it, and begins a new one."""
        self._say("", view)
        line, self._sentences = joined(self._sentences), []
        return [line] if line else []

    def _say(self, sentence: str, view: View) -> None:
        """Adds a sentence to the line, after any move and passes that were held back."""
        passes = told.passed(view, self._passed) if self._passed else ""
        self._sentences += filter(None, (self._move, passes, sentence))
        self._move, self._passed = "", []


def story(view: View, seat: int | None = None) -> list[str]:
    """Returns a line for every turn, or for only one seat's turns."""
    return [line for by, line in _turns(view) if seat in (None, by)] or [_NO_TURNS]


def last_round(view: View) -> list[str]:
    """Returns each player's latest turn, the oldest first."""
    latest: dict[int | None, str] = {}
    for seat, line in reversed(_turns(view)):
        if seat in latest:
            break
        latest[seat] = line
    return [*reversed(latest.values())] or [_NO_TURNS]


def _turns(view: View) -> list[tuple[int | None, str]]:
    """Returns each turn's seat and line."""
    past, teller = View(), TurnTeller()
    turns: list[tuple[int | None, str]] = []
    for event in view.events:
        if isinstance(event, e.Turn):
            turns += [(past.turn, line) for line in teller.take(past)]
        past.apply(event)
        past.stood_in = view.stood_in
        if not isinstance(event, e.Started | e.Hand | e.Turn | e.Rolled | e.Ended):
            teller.add(event, past)
    return turns + [(past.turn, line) for line in teller.take(past)]
