"""The mansion, read from board.txt, and walks through it.

In that file `.` is a corridor square, `1` to `6` a start square, `#` and `x` are never entered,
a letter is a cell of a room, and an arrow is a door of the room behind it.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType

from clue_protocol.cards import ROOMS, Room, Suspect

Square = tuple[int, int]
Place = Room | Square

GRID = Path(__file__).with_name("board.txt").read_text("ascii").split()

_ROOM_MARKS = dict(zip("abcdhklos", ROOMS, strict=True))
_ARROWS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
_STARTERS: tuple[Suspect, ...] = ("scarlett", "mustard", "white", "green", "peacock", "plum")
_MARKS = {(r, c): mark for r, row in enumerate(GRID) for c, mark in enumerate(row)}

SQUARES = frozenset(cell for cell, mark in _MARKS.items() if mark in ".123456")
STARTS: dict[Suspect, Square] = {
    _STARTERS[int(mark) - 1]: cell for cell, mark in _MARKS.items() if mark.isdigit()
}
PASSAGES: Mapping[Room, tuple[Room, ...]] = {
    "conservatory": ("lounge",),
    "kitchen": ("study",),
    "lounge": ("conservatory",),
    "study": ("kitchen",),
}


def _beside(cell: Square, arrow: str, steps: int = 1) -> Square:
    down, right = _ARROWS[arrow]
    return cell[0] + down * steps, cell[1] + right * steps


# Each door's cell, and the square that it opens onto.
DOORS = {cell: _beside(cell, mark) for cell, mark in _MARKS.items() if mark in _ARROWS}
ROOM_AT: dict[Square, Room] = {
    **{cell: _ROOM_MARKS[mark] for cell, mark in _MARKS.items() if mark in _ROOM_MARKS},
    **{door: _ROOM_MARKS[_MARKS[_beside(door, _MARKS[door], -1)]] for door in DOORS},
}


def _neighbours() -> dict[Place, list[Place]]:
    near: dict[Place, list[Place]] = {room: [] for room in ROOMS}
    for square in sorted(SQUARES):
        near[square] = [cell for arrow in _ARROWS if (cell := _beside(square, arrow)) in SQUARES]
    for door, square in DOORS.items():
        near[square].append(ROOM_AT[door])
        near[ROOM_AT[door]].append(square)
    return near


_NEIGHBOURS = _neighbours()


def room_of(place: Place | None) -> Room | None:
    return place if isinstance(place, str) else None


def joined(passages: Mapping[Room, tuple[Room, ...]], hub: Room) -> dict[Room, tuple[Room, ...]]:
    """The passages, once `hub` is joined with every other room that has one."""
    others = tuple(room for room in ROOMS if room in passages and room != hub)
    return {hub: others, **{room: tuple(sorted({hub, *passages[room]})) for room in others}}


def walks(start: Place, tokens: Iterable[Place] = (), most: int = len(SQUARES)) -> dict[Place, int]:
    """The fewest steps to each place within `most` of `start`, nearest first, round the tokens."""
    shut = {start, *(place for place in tokens if not isinstance(place, str))}
    steps: dict[Place, int] = {}
    edge = [start]
    for step in range(1, most + 1):
        onward: list[Place] = []
        for here in edge:
            for there in _NEIGHBOURS[here]:
                if there not in shut:
                    shut.add(there)
                    steps[there] = step
                    if not isinstance(there, str):  # a room ends the walk
                        onward.append(there)
        if not onward:
            break
        edge = onward
    return steps


@cache
def distances(start: Place) -> Mapping[Place, int]:
    """Steps on foot from `start` to every place, on an empty board."""
    return MappingProxyType({start: 0, **walks(start)})


def path(start: Place, end: Place, tokens: Iterable[Place] = ()) -> list[Place]:
    """A shortest walk, from its first step to `end`. Empty if the way is shut."""
    steps = walks(start, tokens)
    if end not in steps:
        return []
    back = [end]
    for step in range(steps[end] - 1, 0, -1):
        squares = (p for p in _NEIGHBOURS[back[-1]] if not isinstance(p, str))
        back.append(next(square for square in squares if steps.get(square) == step))
    return back[::-1]


def toward(
    room: Room, start: Place, reach: Collection[Place], tokens: Iterable[Place] = ()
) -> Place | None:
    """The room if it is in `reach`, else the square in reach nearest to it, if that is nearer."""
    if room in reach:
        return room
    away: Mapping[Place, int] = walks(room, (place for place in tokens if place != start))
    if start not in away:  # tokens shut the way for now, but they may move
        away = distances(room)
    squares = [p for p in reach if not isinstance(p, str) and away.get(p, 999) < away[start]]
    return min(squares, key=away.__getitem__, default=None)
