"""Stages a suggestion or an accusation, for the whole table to watch."""

from typing import Literal, NamedTuple

from clue_client.text.story import shown_card, who
from clue_client.text.tone import Tone, TonedText
from clue_protocol.cards import Triple
from clue_protocol.view import View
from clue_protocol.wire.events import Accused


class SceneRow(NamedTuple):
    """What one seat does about a suggestion, as in "Dad passes"."""

    seat: int
    text: str
    tone: Tone


class Scene(NamedTuple):
    """Who named which three cards, and what has come of it so far."""

    kind: Literal["suggestion", "accusation"]
    seat: int
    title: str
    cards: Triple
    rows: tuple[SceneRow, ...] = ()  # everyone who may be asked, in order
    outcome: TonedText = ("", "")
    finished: bool = False
    stops_the_table: bool = False  # draw nothing else, or it would give the outcome away


def suggestion_scene(view: View) -> Scene:
    """Returns the latest suggestion, as far round the table as it has gone."""
    asked, seats = view.suggestions[-1], len(view.characters)
    shows, rows = dict(asked.shows), []
    order = [(asked.seat + step) % seats for step in range(1, seats)]
    unasked = [seat for seat in order if seat not in shows and seat not in asked.passed]
    finished = not unasked or (bool(shows) and view.options.answers == "first")
    for seat in order:
        if seat in shows:
            shown = shown_card(view, shows[seat])
            to = who(view, asked.seat, first=False)
            rows.append(SceneRow(seat, f"{_does(view, seat, 'show')} {to} {shown}", "good"))
        elif seat in asked.passed:
            rows.append(SceneRow(seat, _does(view, seat, "pass", "passes"), ""))
        elif seat == unasked[0] and not finished:
            rows.append(SceneRow(seat, f"{who(view, seat)}…", "heading"))
        else:
            rows.append(SceneRow(seat, who(view, seat), "dim"))
    outcome: TonedText = ("heading", "Nobody can answer!") if finished and not shows else ("", "")
    title = _does(view, asked.seat, "suggest")
    return Scene("suggestion", asked.seat, title, asked.cards, tuple(rows), outcome, finished)


def accusation_scene(view: View, accused: Accused, *, decided: bool) -> Scene:
    """Returns an accusation's scene. Only a wrong one is `decided`: a right one ends the game."""
    seat = accused.seat
    outcome: TonedText = ("strong", f"{_does(view, seat, 'look')} in the envelope…")
    if decided:
        outcome = ("bad", f"Wrong! {_does(view, seat, 'are', 'is')} out of the running.")
    title = f"{_does(view, seat, 'accuse')}!"
    return Scene("accusation", seat, title, accused.cards, (), outcome, decided, True)


def _does(view: View, seat: int, verb: str, third_person: str = "") -> str:
    plural = seat == view.you or len(view.members[seat]) > 1
    return f"{who(view, seat)} {verb if plural else third_person or verb + 's'}"
