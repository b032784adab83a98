"""Rejects a server's message that is well formed but impossible in this game."""

from clue_protocol import board
from clue_protocol.cards import ROOMS, SUSPECTS, WEAPONS
from clue_protocol.errors import Misbehaved
from clue_protocol.phrases import msg
from clue_protocol.rules.rule_set import rule_set
from clue_protocol.view import View
from clue_protocol.wire.events import (
    ClueDrawn,
    Ended,
    Event,
    Hand,
    Moved,
    Passed,
    Rolled,
    Shown,
    Started,
)
from clue_protocol.wire.intents import type_of
from clue_protocol.wire.messages import (
    Committed,
    DealFailed,
    Dealing,
    Lobby,
    Message,
    Prompt,
    Waiting,
)

# Limits for one sitting, since each such message is kept in memory and in the seat's file.
_MOST_DEAL_MESSAGES = 3000
_MOST_IN_GAMES = 1_000_000
_PLACES = {*ROOMS, *board.SQUARES}


class Validator:
    """Checks each message against the view, before anything else sees it."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._deals = self._in_games = 0

    def check(self, message: Message) -> None:
        """Raises `Misbehaved` at an impossible message. Call it before the view takes it in."""
        if isinstance(message, Dealing | Committed | DealFailed | Started):
            self._deals += 1
        if isinstance(message, Event | Prompt):
            self._in_games += 1
        if self._deals > _MOST_DEAL_MESSAGES or self._in_games > _MOST_IN_GAMES:
            raise Misbehaved(msg("The server sent more than one sitting can hold. Join again."))
        if not self._makes_sense(message):
            raise Misbehaved(
                msg(
                    'The server sent a "{message}" that makes no sense here.',
                    message=type_of(message),
                )
            )

    def _makes_sense(self, message: Message) -> bool:
        view = self._view
        if isinstance(message, Started):
            return _is_a_start(message)
        if isinstance(message, Lobby):
            return max(message.you or 0, message.owner or 0) < max(len(message.seats), 1)
        if not isinstance(message, Event | Waiting | Prompt):
            return True
        if not view.started or view.ended or view.audit:
            return False
        seats = (getattr(message, field, None) for field in ("seat", "to", "winner"))
        if any(isinstance(seat, int) and seat >= len(view.members) for seat in seats):
            return False
        match message:
            case Hand(seat, cards):
                in_hand = {*cards} - {*view.face_up}
                return seat == view.you and len(in_hand) == len(cards) == view.hand_sizes[seat]
            case Rolled(_, dice):
                return len(dice) == view.options.dice
            case Moved(piece, to):
                return (
                    to in _PLACES if piece in view.tokens else to in ROOMS and piece in view.weapons
                )
            case Passed():
                return bool(view.suggestions)
            case Shown():
                return bool(view.clue or view.suggestions)
            case ClueDrawn(_, effect, _, card, kind):
                return (effect == "reveal_card", effect == "name_card") == (bool(card), bool(kind))
            case Ended():
                return len(message.hands) == len(view.members)
            case Prompt(_, may):
                numbers = [value for value in may.choose if isinstance(value, int)]
                return (
                    view.you is not None
                    and _PLACES.issuperset(may.move)
                    and bool(view.tokens or not (may.roll or may.stay or may.move or may.passage))
                    and (not may.show or bool(view.suggestions and {*may.show} <= {*view.hand}))
                    and (not may.choose or view.clue is not None)
                    and max(numbers, default=0) < len(view.members)
                )
        return True


def _is_a_start(started: Started) -> bool:
    seats = len(started.seats)
    rules = rule_set(started.options, seats)
    return (
        (started.you or 0) < seats == len(started.hand_sizes)
        and sum(started.hand_sizes) == rules.hand_cards
        and len({*started.face_up}) == len(started.face_up) == rules.face_up_cards
        and len({*started.card_rooms}) == rules.cards_in_rooms
        and len({side.character for side in started.seats}) == seats
        and {*started.tokens, *started.weapons} == ({*SUSPECTS, *WEAPONS} if rules.board else set())
        and _PLACES.issuperset(started.tokens.values())
    )
