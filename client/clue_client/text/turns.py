"""A game told in one line for each turn, for someone who listens to it."""

from clue_client.text.story import (
    card_list,
    everyone_passed,
    is_your_token,
    sentences,
    shown_card,
    who,
)
from clue_protocol.cards import the
from clue_protocol.text import listed
from clue_protocol.view import View
from clue_protocol.wire import events as e


class TurnTeller:
    """Gathers a turn's events, without its dice and footsteps, until its line is taken."""

    def __init__(self) -> None:
        self._sentences: list[str] = []
        self._move = ""  # told only if no suggestion follows, since that names the room
        self._passed: list[int] = []

    @property
    def has_news(self) -> bool:
        """Of more than a move."""
        return bool(self._sentences or self._passed)

    def add(self, event: e.Event, view: View) -> None:
        """Takes in an event that the view has just taken in."""
        match event:
            case e.Turn(seat) if seat != view.you:
                pass
            case e.Rolled(seat, dice):
                if seat == view.you:
                    self._say(f"You rolled {sum(dice)}.", view)
            case e.Moved(piece, str(room), "suggestion"):
                if is_your_token(view, piece) and view.turn != view.you:
                    self._say(f"You are called to {the(room)}.", view)
            case e.Moved(how="walk" | "passage") | e.Stayed():
                self._move = " ".join(sentences(event, view))
            case e.Suggested(seat):
                self._move = ""
                asked = f"{who(view, seat)} suggested {card_list(event.cards)}."
                self._say(f"{len(view.suggestions)}. {asked}", view)
            case e.Passed(seat):
                self._passed.append(seat)
                if everyone_passed(view, view.suggestions[-1]):
                    self._passed = []
                    self._say("Nobody could answer.", view)
            case e.Shown(seat, to, card) if to != view.you and not view.clue:  # to whoever asked
                self._say(f"{who(view, seat)} showed {shown_card(view, card)}.", view)
            case e.Peeked(seat) if seat != view.you:
                pass  # everyone who enters that room does
            case _:
                self._say(" ".join(sentences(event, view)), view)

    def take(self, view: View) -> list[str]:
        """The line so far, if there is anything in it."""
        self._say("", view)
        line, self._sentences = " ".join(self._sentences), []
        return [line] if line else []

    def _say(self, sentence: str, view: View) -> None:
        passers = listed(who(view, seat, first=not at) for at, seat in enumerate(self._passed))
        self._sentences += filter(None, (self._move, passers and f"{passers} passed.", sentence))
        self._move, self._passed = "", []


def story(view: View, seat: int | None = None) -> list[str]:
    """Every turn, or only one seat's."""
    return [line for by, line in _turns(view) if seat in (None, by)] or ["No turns yet."]


def last_round(view: View) -> list[str]:
    """Each player's latest turn, the oldest first."""
    latest: dict[int | None, str] = {}
    for seat, line in reversed(_turns(view)):
        if seat in latest:
            break
        latest[seat] = line
    return [*reversed(latest.values())] or ["No turns yet."]


def _turns(view: View) -> list[tuple[int | None, str]]:
    """Whose each turn was, and its line."""
    past, teller = View(), TurnTeller()
    turns: list[tuple[int | None, str]] = []
    for event in view.events:
        if isinstance(event, e.Turn):
            turns += [(past.turn, line) for line in teller.take(past)]
        past.apply(event)
        if not isinstance(event, e.Started | e.Hand | e.Turn | e.Rolled | e.Ended):
            teller.add(event, past)
    return turns + [(past.turn, line) for line in teller.take(past)]
