"""Types that several messages share. Their bounds are checked in decoding, at both ends."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Struct, field

from clue_protocol.cards import Card, Room, Suspect, Weapon
from clue_protocol.options import Level, Options
from clue_protocol.seat_code import SEAT_CODE_LENGTH
from clue_protocol.text import Name

MOST_SEATS = 6
MOST_PEOPLE = 12
MOST_MOVES = 30_000  # in one game, whatever a server's own limit is

Seat = Annotated[int, Meta(ge=0, lt=MOST_SEATS)]
Count = Annotated[int, Meta(ge=0, lt=2**53)]
Die = Annotated[int, Meta(ge=1, le=6)]
Dice = Annotated[tuple[Die, ...], Meta(min_length=1, max_length=2)]
Hex32 = Annotated[str, Meta(pattern="^[0-9a-f]{64}$", max_length=64)]
Hashes = Annotated[tuple[Hex32, ...], Meta(max_length=MOST_PEOPLE + 1)]
Signature = Annotated[str, Meta(pattern="^[0-9a-f]{128}$", max_length=128)]
Cards = Annotated[tuple[Card, ...], Meta(max_length=21)]
Choice = Card | Seat
Column = Seat | Literal["envelope", "rooms", "face_up"]  # of the sheet
LONGEST_MARK = 3
MarkText = Annotated[str, Meta(max_length=LONGEST_MARK)]  # empty for one that is rubbed out
Agent = Literal["person", "bot", "stand_in"]
Code = Annotated[str, Meta(pattern=r"^[A-Z0-9]+(?![\s\S])", max_length=32)]  # capitals and digits
SeatCode = Annotated[str, Meta(min_length=SEAT_CODE_LENGTH, max_length=SEAT_CODE_LENGTH)]


T = TypeVar("T")


class Hashed(Struct, frozen=True, omit_defaults=True):
    """The base of all that is hashed: a field at its default is left out of every encoding.

    So a new field leaves the bytes of earlier games alone. Its default must be None, a bool, 0
    or (), as msgspec knows a default by identity.
    """


def always_written(default: T) -> T:
    """Declares a default that is still encoded, as every field of rules version 1 is."""
    return field(default_factory=lambda: default)  # msgspec omits only a plain default


class Member(Hashed, frozen=True):
    """Someone in a seat. `bot` is the level of a server's bot; `share`, whether they give one."""

    name: Name
    bot: Level | None = always_written(None)
    share: bool = always_written(False)


class Side(Hashed, frozen=True):
    """Who sits in a seat: one member, or a team."""

    name: Annotated[str, Meta(max_length=2000)]
    character: Suspect
    members: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=MOST_PEOPLE)]

    def __post_init__(self) -> None:
        if self.name != side_name(member.name for member in self.members):
            raise ValueError("a seat must be named after its members")


Sides = Annotated[tuple[Side, ...], Meta(min_length=2, max_length=MOST_SEATS)]
side_name = " & ".join


class Terms(Hashed, frozen=True):
    """All that is fixed before anyone draws a share."""

    rules_version: Count
    table: Hex32
    attempt: Count
    seats: Sides
    options: Options
    referee_key: Hex32
    rigged: bool = always_written(False)


class OwnMarks(Struct, frozen=True):
    """A player's own marks on their sheet in one game: each a card, a holder and the mark."""

    attempt: Count
    cells: Annotated[tuple[tuple[Card, Seat | Name, Name], ...], Meta(max_length=200)]


class Rig(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the owner of a test game fixes, which may be only part of a hand or of the envelope."""

    seed: Count | Name | None = None
    envelope: tuple[Suspect | None, Weapon | None, Room | None] | None = None
    hands: Annotated[tuple[Cards, ...], Meta(max_length=MOST_SEATS)] | None = None
    dice: Annotated[tuple[Dice, ...], Meta(max_length=1000)] = ()
    first: Seat | None = None
