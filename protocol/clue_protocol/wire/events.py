"""What happens in a game, and who may see which part of it.

An event is made once, whole. `seen_by` is the only way from there to a seat or a watcher.
"""

from typing import Annotated, Literal, Self

from msgspec import Meta, structs

from clue_protocol.board import Place
from clue_protocol.cards import Card, Kind, Piece, Room, Suspect, Triple, Weapon
from clue_protocol.options import Options
from clue_protocol.text import Name, Text
from clue_protocol.wire.fields import (
    MOST_MOVES,
    MOST_SEATS,
    Agent,
    Cards,
    Count,
    Dice,
    Hashed,
    Hashes,
    Hex32,
    Rig,
    Seat,
    Sides,
    Signature,
    Terms,
    always_written,
)
from clue_protocol.wire.intents import GameMove

Effect = Literal[
    "reveal_card",
    "name_card",
    "all_reveal",
    "all_show_left",
    "one_reveals",
    "all_move",
    "new_passage",
]
Rooms = Annotated[tuple[Room, ...], Meta(max_length=9)]


# Events pile up and hold no cycles, so the garbage collector is spared from tracking them.
class Public(Hashed, frozen=True, gc=False):
    """An event that everyone sees whole. Any other must say for itself who sees what."""

    def seen_by(self, seat: int | None) -> Self:
        return self


class Started(Hashed, frozen=True, tag="started"):
    """The deal is made, and the referee has committed to it."""

    you: Seat | None
    seats: Sides
    hand_sizes: Annotated[tuple[Annotated[int, Meta(ge=3, le=7)], ...], Meta(max_length=MOST_SEATS)]
    tokens: dict[Suspect, Place]
    weapons: dict[Weapon, Room]
    card_rooms: Rooms
    options: Options
    envelope_hash: Hex32
    hand_hashes: Hashes
    room_hashes: dict[Room, Hex32]
    rules_version: Count
    table: Hex32
    attempt: Count
    referee_key: Hex32
    rigged: bool
    commitments: Hashes
    signature: Signature
    face_up: Cards = ()

    def seen_by(self, seat: int | None) -> Self:
        return structs.replace(self, you=seat)

    @property
    def terms(self) -> Terms:
        return Terms(*(getattr(self, field) for field in Terms.__struct_fields__))


class Hand(Hashed, frozen=True, tag="hand"):
    """A seat's cards, for that seat alone."""

    seat: Seat
    cards: Cards
    salt: Hex32

    def seen_by(self, seat: int | None) -> Self | None:
        return self if seat == self.seat else None


class Turn(Public, frozen=True, tag="turn"):
    """A turn begins."""

    seat: Seat


class Rolled(Public, frozen=True, tag="rolled"):
    """A turn's roll, of one die or two. 1 is the magnifying glass."""

    seat: Seat
    dice: Dice


class Moved(Public, frozen=True, tag="moved"):
    """A token or a weapon changed its place."""

    piece: Piece
    to: Place
    how: Literal["walk", "passage", "suggestion", "clue_card"]


class Stayed(Public, frozen=True, tag="stayed"):
    """A player chose not to move."""

    seat: Seat


class Peeked(Hashed, frozen=True, gc=False, tag="peeked"):
    """A player saw the card that lies in a room."""

    seat: Seat
    room: Room
    card: Card | None = always_written(None)
    salt: Hex32 | None = always_written(None)

    def seen_by(self, seat: int | None) -> "Peeked":
        return self if seat == self.seat else Peeked(self.seat, self.room)


class Suggested(Public, frozen=True, tag="suggested"):
    """A question to the table."""

    seat: Seat
    suspect: Suspect
    weapon: Weapon
    room: Room

    @property
    def cards(self) -> Triple:
        return self.suspect, self.weapon, self.room


class Passed(Public, frozen=True, tag="passed"):
    """A player holds none of the three cards."""

    seat: Seat


class Shown(Hashed, frozen=True, gc=False, tag="shown"):
    """One player showed another a card, for a suggestion or for a Clue card."""

    seat: Seat
    to: Seat
    card: Card | None = always_written(None)

    def seen_by(self, seat: int | None) -> "Shown":
        return self if seat in (self.seat, self.to) else Shown(self.seat, self.to)


class ClueDrawn(Public, frozen=True, tag="clue_drawn"):
    """A Clue card is read out. `card` goes with `reveal_card`, and `kind` with `name_card`.

    `text` is empty after rules version 1. A `View` words it, in `clue`.
    """

    seat: Seat
    effect: Effect
    text: Text
    card: Card | None = always_written(None)
    kind: Kind | None = always_written(None)


class Revealed(Public, frozen=True, tag="revealed"):
    """Everyone learns who holds a card, or that nobody does."""

    seat: Seat | None
    card: Card


class Challenged(Public, frozen=True, tag="challenged"):
    """The drawer of a Clue card picked the player who must reveal a card."""

    seat: Seat
    to: Seat


class PassageOpened(Public, frozen=True, tag="passage_opened"):
    """Secret passages now join `room` with each of `rooms`."""

    seat: Seat
    room: Room
    rooms: Rooms


class Accused(Public, frozen=True, tag="accused"):
    """An accusation, and whether it was right."""

    seat: Seat
    suspect: Suspect
    weapon: Weapon
    room: Room
    right: bool

    @property
    def cards(self) -> Triple:
        return self.suspect, self.weapon, self.room


class Envelope(Hashed, frozen=True, tag="envelope"):
    """The solution, for a wrong accuser alone."""

    seat: Seat
    cards: Triple
    salt: Hex32

    def seen_by(self, seat: int | None) -> Self | None:
        return self if seat == self.seat else None


class HandedOver(Public, frozen=True, tag="handed_over"):
    """`name`'s place in a seat went to `to`. If they are the same, it went to another device."""

    seat: Seat
    name: Name
    to: Name


class Abandoned(Public, frozen=True, tag="abandoned"):
    """The game was stopped by its owner, or (null) by the limit on its length."""

    by: Name | None


class Played(Hashed, frozen=True, gc=False, tag="played"):
    """A move, and whose it was. A stand-in's is in the name of the person it stood in for."""

    seat: Seat
    by: Name
    agent: Agent
    intent: GameMove


# With the seed, a list of these is the whole game.
Entry = Played | HandedOver | Abandoned


class Ended(Public, frozen=True, tag="ended"):
    """The game is over, and everything is opened."""

    winner: Seat | None
    envelope: Triple
    salt: Hex32
    hands: Annotated[tuple[Cards, ...], Meta(max_length=MOST_SEATS)]
    room_cards: dict[Room, Card]
    shares: Hashes
    rig: Rig | None
    moves: Annotated[tuple[Entry, ...], Meta(max_length=MOST_MOVES + 1)]
    game_hash: Hex32
    signature: Signature


Event = (
    Started
    | Hand
    | Turn
    | Rolled
    | Moved
    | Stayed
    | Peeked
    | Suggested
    | Passed
    | Shown
    | ClueDrawn
    | Revealed
    | Challenged
    | PassageOpened
    | Accused
    | Envelope
    | HandedOver
    | Abandoned
    | Ended
)


def seen_by(seat: int | None, events: list[Event]) -> list[Event]:
    """Returns the events as a seat, or with None a watcher, is told them."""
    return [seen for event in events if (seen := event.seen_by(seat)) is not None]
