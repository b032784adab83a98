"""Stages a suggestion or an accusation, for the whole table to watch."""

from typing import Literal, NamedTuple

from clue_client.text.story import shown_card, who
from clue_client.text.tone import Tone, TonedText
from clue_protocol.cards import Card, Triple
from clue_protocol.phrases import joined, msg
from clue_protocol.view import View
from clue_protocol.wire.events import Accused, ClueDrawn, Started, Suggested, Turn

_BEGINS_SOMETHING = Started | Turn | Suggested | ClueDrawn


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
    stops_the_table: bool = False  # draw only this scene: the rest would give the outcome away


def suggestion_is_latest(view: View) -> bool:
    """Returns whether there is a suggestion that no new turn or Clue card has followed yet."""
    beginnings = (event for event in reversed(view.events) if isinstance(event, _BEGINS_SOMETHING))
    return isinstance(next(beginnings), Suggested)


def suggestion_scene(view: View) -> Scene:
    """Returns the latest suggestion, as far round the table as it has gone."""
    asked, seats = view.suggestions[-1], len(view.characters)
    shows, rows = dict(asked.shows), []
    order = [(asked.seat + step) % seats for step in range(1, seats)]
    unasked = [seat for seat in order if seat not in shows and seat not in asked.passed]
    finished = not unasked or (bool(shows) and view.options.answers == "first")
    for seat in order:
        if seat in shows:
            rows.append(SceneRow(seat, _shows(view, seat, asked.seat, shows[seat]), "good"))
        elif seat in asked.passed:
            passes = msg("{name} {name:passes|many=pass}", name=who(view, seat))
            rows.append(SceneRow(seat, msg("You pass") if seat == view.you else passes, ""))
        elif seat == unasked[0] and not finished:
            rows.append(SceneRow(seat, joined([who(view, seat), "…"], ""), "heading"))
        else:
            rows.append(SceneRow(seat, who(view, seat), "dim"))
    outcome: TonedText = (
        ("heading", msg("Nobody can answer!")) if finished and not shows else ("", "")
    )
    suggests = msg("{name} {name:suggests|many=suggest}", name=who(view, asked.seat))
    title = msg("You suggest") if asked.seat == view.you else suggests
    return Scene("suggestion", asked.seat, title, asked.cards, tuple(rows), outcome, finished)


def accusation_scene(view: View, accused: Accused, *, decided: bool) -> Scene:
    """Returns an accusation's scene. Only a wrong one is `decided`: a right one ends the game."""
    seat, name = accused.seat, who(view, accused.seat)
    if seat == view.you:
        title, looks = msg("You accuse!"), msg("You look in the envelope…")
        wrong = msg("Wrong! You are out of the running.")
    else:
        title = msg("{name} {name:accuses|many=accuse}!", name=name)
        looks = msg("{name} {name:looks|many=look} in the envelope…", name=name)
        wrong = msg("Wrong! {name} {name:is|many=are} out of the running.", name=name)
    outcome: TonedText = ("bad", wrong) if decided else ("strong", looks)
    return Scene("accusation", seat, title, accused.cards, (), outcome, decided, True)


def _shows(view: View, seat: int, to: int, shown: Card | None) -> str:
    name, other, card = who(view, seat), who(view, to), shown_card(view, shown)
    if seat == view.you:
        return msg("You show {other} {card}", other=other, card=card)
    if to == view.you:
        return msg("{name} {name:shows|many=show} you {card}", name=name, card=card)
    return msg("{name} {name:shows|many=show} {other} {card}", name=name, other=other, card=card)
