"""Puts into words how a game as it was told differs from its replay."""

from clue_protocol.cards import the
from clue_protocol.errors import ClueError
from clue_protocol.fairness.names import name_of_side
from clue_protocol.fairness.plain_words import technical
from clue_protocol.match import Match
from clue_protocol.phrases import msg
from clue_protocol.text import listed, quoted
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

_STACKED = msg("The deal was stacked: the game did not begin as the shuffle decided.")


class Fault(ClueError):
    """The first false thing that an audit finds."""


def _card_placement(started: Started) -> object:
    return started.hand_hashes, started.room_hashes, started.face_up


def difference(said: Event | None, true: Event | None, match: Match) -> str:
    """Describes how the event that was told differs from the replay's event at the same point.

    `said` is None if nothing more was told, and `true` is None if the replay can go no further.
    """
    names = dict(enumerate(map(name_of_side, match.terms.seats)))
    who = names.get(getattr(said, "seat", -1), msg("Someone"))
    turn = sum(isinstance(event, Turn) for event in match.events)
    match said, true:
        case Started() as told, Started() as real:
            if told.envelope_hash != real.envelope_hash:
                return technical(
                    msg("The deal was stacked: the envelope is not the one that the seed gives."),
                    plain=_STACKED,
                )
            if _card_placement(told) != _card_placement(real):
                return technical(
                    msg("The deal was stacked: the cards are not where the seed puts them."),
                    plain=_STACKED,
                )
            return technical(msg("The set-up is not the one that the seed gives."), plain=_STACKED)
        case Hand(), Hand():
            return technical(
                msg(
                    "The deal was stacked: {name}'s hand is not the one that the seed gives.",
                    name=who,
                ),
                plain=_STACKED,
            )
        case Rolled(_, dice), Rolled(_, real_dice) if dice != real_dice:
            got, given = listed(map(str, dice)), listed(map(str, real_dice))
            return technical(
                msg(
                    "A roll was loaded. On turn {turn}, {name} got {got}; the seed gives {given}.",
                    turn=turn,
                    name=who,
                    got=got,
                    given=given,
                ),
                plain=msg(
                    "A roll was loaded. On turn {turn}, {name} got {got} instead of {given}.",
                    turn=turn,
                    name=who,
                    got=got,
                    given=given,
                ),
            )
        case ClueDrawn(), ClueDrawn():
            return technical(
                msg(
                    "The Clue deck was stacked. On turn {turn}, {name} drew another card than the "
                    "seed's.",
                    turn=turn,
                    name=who,
                ),
                plain=msg(
                    "The Clue deck was stacked. On turn {turn}, {name} was given the wrong card.",
                    turn=turn,
                    name=who,
                ),
            )
        case Passed(), None | Shown():
            return msg(
                "A pass was false. On turn {turn}, {name} passed while holding a suggested card.",
                turn=turn,
                name=who,
            )
        case Shown(), None | Passed():
            return msg(
                "A card was shown that was not held. On turn {turn}, {name} had no such card "
                "to show.",
                turn=turn,
                name=who,
            )
        case Shown(_, _, card), Shown(_, _, real_card) if card and card != real_card:
            return msg(
                "On turn {turn}, {name} was said to show {card}, and did not.",
                turn=turn,
                name=who,
                card=the(card),
            )
        case Revealed(_, card), Revealed():
            return msg(
                "On turn {turn}, a Clue card's answer about {card} was false.",
                turn=turn,
                card=the(card),
            )
        case Peeked(_, room), Peeked():
            return msg(
                "On turn {turn}, {name} was not shown the card that lay in {room}.",
                turn=turn,
                name=who,
                room=the(room),
            )
        case Accused(right=False), Accused(right=True):
            return msg(
                "A right accusation was called wrong. On turn {turn}, {name} named the envelope.",
                turn=turn,
                name=who,
            )
        case Accused(right=True), Accused(right=False):
            return msg(
                "A wrong accusation was called right. On turn {turn}, {name} missed the envelope.",
                turn=turn,
                name=who,
            )
        case Envelope(), Envelope():
            return msg(
                "The envelope was swapped. On turn {turn}, {name} was shown another.",
                turn=turn,
                name=who,
            )
        case Ended(), Ended():
            return msg("What was opened at the end is not the game that was played.")
    found = quoted(type_of(said)) if said else msg("nothing")
    due = quoted(type_of(true)) if true else msg("no such thing")
    if said and true and type(said) is type(true):
        due = msg("a different one")
    return technical(
        msg(
            "On turn {turn} the story has {found}, where the seed and the recorded moves "
            "give {due}.",
            turn=turn,
            found=found,
            due=due,
        ),
        plain=msg("Turn {turn} did not go as the referee said.", turn=turn),
    )
