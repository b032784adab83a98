"""Lists a person's past games, by skimming their records without replaying them."""

import datetime
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from msgspec import Struct

from clue_client.storage.help_used import deal_id
from clue_client.storage.records import Records
from clue_protocol.errors import ClueError
from clue_protocol.fairness.record import (
    RECORD_FORMAT,
    RECORD_VERSIONS,
    NewerRecord,
    NotUnderstood,
    read_record,
    write_record,
)
from clue_protocol.options import Level
from clue_protocol.text import Name
from clue_protocol.wire.fields import Seat, Side, Sides, side_name

_DATE = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class PastGame:
    """One finished game. Its seats hold those who sat in them at the end."""

    file_name: str
    path: Path | None  # None in a profile that is kept in memory
    date: datetime.date
    seats: tuple[tuple[str, ...], ...]
    winning_seat: int | None
    turns: int
    dealt: tuple[Side, ...]  # the seats as they began, with their characters and bots
    deal: str = ""  # its `deal_id`
    rigged: bool = False
    won_by_stand_in: bool = False

    @property
    def bot_levels(self) -> list[Level | None]:
        """Returns the level of each seat's bot, or None where a person sat at the end."""
        return [
            side.members[0].bot if members == (side.members[0].name,) else None
            for side, members in zip(self.dealt, self.seats, strict=True)
        ]

    @property
    def players(self) -> list[str]:
        return [side_name(members) for members in self.seats]

    @property
    def winner(self) -> str | None:
        return None if self.winning_seat is None else self.players[self.winning_seat]


class _Move(Struct, gc=False):
    agent: str = ""


class _Line(Struct, gc=False):
    """The few fields that are wanted, of any line. Skipping the rest is what makes this quick."""

    type: str = ""
    format: str = ""
    version: int = 0
    seats: Sides | None = None
    seat: Seat | None = None
    name: Name | None = None
    to: msgspec.Raw = msgspec.Raw(b"null")
    winner: Seat | None = None
    game_hash: str = ""
    table: str = ""
    attempt: int = 0
    rigged: bool = False
    moves: tuple[_Move, ...] = ()


_decode_lines = msgspec.json.Decoder(_Line).decode_lines


def past_games(records: Records) -> list[PastGame]:
    """Lists each game once, the newest first, unless its record is damaged or failed its audit.

    It also leaves out the records that `newer_records` finds, so tell the person of those.
    """
    games: dict[str, tuple[datetime.date, float, PastGame]] = {}
    for file_name in records.passed():
        with suppress(OSError, ValueError, IndexError, RecursionError, ClueError):
            saved = records.saved_at(file_name)
            lines, date = _lines(records.read(file_name)), _date(file_name, saved)
            seats, winner, turns = _summary(lines)
            started, last_moves = lines[1], lines[-1].moves[-1:]
            game = PastGame(
                file_name,
                records.path(file_name),
                date,
                seats,
                winner,
                turns,
                started.seats or (),
                deal_id(started.table, started.attempt),
                started.rigged,
                won_by_stand_in=any(move.agent == "stand_in" for move in last_moves),
            )
            # Someone who went back to a finished table on another day may have saved it again.
            earlier = games.get(lines[-1].game_hash)
            if earlier is None or (date, saved) < earlier[:2]:
                games[lines[-1].game_hash] = date, saved, game
    return [game for *_, game in sorted(games.values(), key=lambda it: it[:2], reverse=True)]


def newer_records(records: Records, listed: Iterable[PastGame]) -> Iterator[str]:
    """Yields the names of the records that are not listed because a newer release wrote them."""
    for file_name in {*records.passed()} - {game.file_name for game in listed}:
        with suppress(OSError, ClueError):
            try:
                read_record(records.read(file_name))
            except (NewerRecord, NotUnderstood):
                yield file_name


def _lines(data: bytes) -> list[_Line]:
    try:
        return _decode_lines(data)
    except ValueError:  # an editor may have changed its encoding, which does it no harm
        return _decode_lines(write_record(read_record(data)))


def _date(file_name: str, saved: float) -> datetime.date:
    """Reads the day from the file's name, or else takes the day when it was saved."""
    if found := _DATE.match(file_name):
        with suppress(ValueError):
            return datetime.date.fromisoformat(found[0])
    return datetime.date.fromtimestamp(saved)


def _summary(lines: list[_Line]) -> tuple[tuple[tuple[str, ...], ...], int | None, int]:
    """Returns the seats, the winner and the turns. Raises `ValueError` unless the game is whole."""
    header, started, ended = lines[0], lines[1], lines[-1]
    if header.format != RECORD_FORMAT or header.version not in RECORD_VERSIONS:
        raise ValueError("not a record")
    if not started.seats or ended.type != "ended" or (ended.winner or 0) >= len(started.seats):
        raise ValueError("not a whole game")
    seats = [[member.name for member in side.members] for side in started.seats]
    for line in lines:
        if line.type == "handed_over" and line.name and line.seat is not None:
            members = seats[line.seat]
            members[members.index(line.name)] = msgspec.json.decode(line.to, type=Name)
    return tuple(map(tuple, seats)), ended.winner, sum(line.type == "turn" for line in lines)
