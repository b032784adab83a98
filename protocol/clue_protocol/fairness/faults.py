"""Puts into words how a game as it was told differs from its replay."""

from clue_protocol.cards import label, the
from clue_protocol.errors import ClueError
from clue_protocol.match import Match
from clue_protocol.text import listed
from clue_protocol.wire.events import (
    Accused,
    ClueDrawn,
    Ended,
    Envelope,
    Event,
    Hand,
    Passed,
    Peeked,
    Revealed,
    Rolled,
    Shown,
    Started,
    Turn,
)
from clue_protocol.wire.intents import type_of


class Fault(ClueError):
    """The first false thing that an audit finds."""


def _placing(started: Started) -> object:
    return started.hand_hashes, started.room_hashes, started.face_up


def difference(said: Event | None, true: Event | None, match: Match) -> str:
    """Names the lie in one event. `true` is None where the rules let the replay go no further."""
    names = dict(enumerate(side.name for side in match.terms.seats))
    who = names.get(getattr(said, "seat", -1), "Someone")
    turn = f"On turn {sum(isinstance(event, Turn) for event in match.events)}"
    match said, true:
        case Started() as told, Started() as real:
            if told.envelope_hash != real.envelope_hash:
                return "The deal was stacked: the envelope is not the one that the seed gives."
            if _placing(told) != _placing(real):
                return "The deal was stacked: the cards are not where the seed puts them."
            return "The set-up is not the one that the seed gives."
        case Hand(), Hand():
            return f"The deal was stacked: {who}'s hand is not the one that the seed gives."
        case Rolled(_, dice), Rolled(_, real_dice) if dice != real_dice:
            got, given = listed(map(str, dice)), listed(map(str, real_dice))
            return f"A roll was loaded. {turn}, {who} got {got}; the seed gives {given}."
        case ClueDrawn(), ClueDrawn():
            return f"The Clue deck was stacked. {turn}, {who} drew another card than the seed's."
        case Passed(), None | Shown():
            return f"A pass was false. {turn}, {who} passed while holding a suggested card."
        case Shown(), None | Passed():
            return f"A card was shown that was not held. {turn}, {who} had no such card to show."
        case Shown(_, _, card), Shown(_, _, real_card) if card and card != real_card:
            return f"{turn}, {who} was said to show {the(card)}, and did not."
        case Revealed(_, card), Revealed():
            return f"{turn}, a Clue card's answer about {the(card)} was false."
        case Peeked(_, room), Peeked():
            return f"{turn}, {who} was not shown the card that lay in the {label(room)}."
        case Accused(right=False), Accused(right=True):
            return f"A right accusation was called wrong. {turn}, {who} named the envelope."
        case Accused(right=True), Accused(right=False):
            return f"A wrong accusation was called right. {turn}, {who} missed the envelope."
        case Envelope(), Envelope():
            return f"The envelope was swapped. {turn}, {who} was shown another."
        case Ended(), Ended():
            return "What was opened at the end is not the game that was played."
    found = f'"{type_of(said)}"' if said else "nothing"
    due = f'"{type_of(true)}"' if true else "no such thing"
    if said and true and type(said) is type(true):
        due = "a different one"
    return f"{turn} the story has {found}, where the seed and the recorded moves give {due}."
