"""The mansion, read from board.txt, and walks through it.

In that file `.` is a corridor square, `1` to `6` a start square, `#` and `x` are never entered,
a letter is a cell of a room, and an arrow is a door of the room behind it.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from types import MappingProxyType

from clue_protocol.cards import ROOMS, Room, Suspect

Square = tuple[int, int]
Place = Room | Square

GRID = Path(__file__).with_name("board.txt").read_text("ascii").split()

_ROOM_MARKS = dict(zip("abcdhklos", ROOMS, strict=True))
_ARROWS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
# The suspects in the order of their start squares, clockwise.
STARTING_ORDER: tuple[Suspect, ...] = ("scarlett", "mustard", "white", "green", "peacock", "plum")
_MARKS = {(r, c): mark for r, row in enumerate(GRID) for c, mark in enumerate(row)}

SQUARES = frozenset(cell for cell, mark in _MARKS.items() if mark in ".123456")
STARTS: dict[Suspect, Square] = {
    STARTING_ORDER[int(mark) - 1]: cell for cell, mark in _MARKS.items() if mark.isdigit()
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


def with_new_passages(
    passages: Mapping[Room, tuple[Room, ...]], hub: Room
) -> dict[Room, tuple[Room, ...]]:
    """Returns the passages once `hub` is joined with every other room that has one."""
    others = tuple(room for room in ROOMS if room in passages and room != hub)
    return {hub: others, **{room: tuple(sorted({hub, *passages[room]})) for room in others}}


def walks(start: Place, tokens: Iterable[Place] = (), most: int = len(SQUARES)) -> dict[Place, int]:
    """Returns the fewest steps, round the tokens, to each place within `most`, nearest first."""
    rings = enumerate(_rings(start, tokens), 1)
    return {there: step for step, ring in islice(rings, most) for there in ring}


def _rings(start: Place, tokens: Iterable[Place]) -> Iterator[list[Place]]:
    """Yields the places that are one step away, then two, and so on."""
    shut, edge = {start, *SQUARES.intersection(tokens)}, [start]
    while edge:
        ring = []
        for here in edge:
            for there in _NEIGHBOURS[here]:
                if there not in shut:
                    shut.add(there)
                    ring.append(there)
        yield ring
        edge = [there for there in ring if not isinstance(there, str)]  # a room ends the walk


def within(start: Place, tokens: Iterable[Place], most: int) -> tuple[Place, ...]:
    """Returns the places of `walks`, cached by the few tokens that are near enough to matter."""
    away = distances(start)
    near = [place for place in tokens if not isinstance(place, str) and 0 < away[place] <= most]
    return _within(start, frozenset(near), most)


@lru_cache(maxsize=2048)
def _within(start: Place, tokens: frozenset[Place], most: int) -> tuple[Place, ...]:
    return tuple(walks(start, tokens, most))


@cache
def distances(start: Place) -> Mapping[Place, int]:
    """Returns the steps on foot from `start` to every place, on an empty board."""
    return MappingProxyType({start: 0, **walks(start)})


def path(start: Place, end: Place, tokens: Iterable[Place] = ()) -> list[Place]:
    """Returns a shortest walk, from its first step to `end`. It is empty if the way is shut."""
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
    """Returns the room if it is in `reach`, else the square in reach that gets nearest to it.

    `reach` holds places that can be walked to from `start`, and a tie goes to the first of them.
    Returns None if no square is nearer than `start`.
    """
    if room in reach:
        return room
    if room == start:
        return None
    squares = [place for place in reach if place in SQUARES]
    for ring in _rings(room, [place for place in tokens if place != start]):
        if start in ring:
            return None
        if nearest := set(ring).intersection(squares):
            return next(square for square in squares if square in nearest)
    # Tokens shut every way, but they may move, so go by the distances on an empty board.
    away = distances(room)
    nearer = [square for square in squares if away.get(square, 999) < away[start]]
    return min(nearer, key=away.__getitem__, default=None)
