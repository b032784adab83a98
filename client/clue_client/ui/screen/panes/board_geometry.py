"""Where the board's squares, walls and doors fall on the screen. A square is two columns wide."""

from dataclasses import dataclass
from functools import cache
from itertools import groupby, product
from typing import NamedTuple

from clue_protocol.board import DOORS, GRID, ROOM_AT, SQUARES, Place, Square
from clue_protocol.cards import ROOMS, Room

Spot = tuple[int, int]  # a column and a row of the screen

_LAST_ROW, _LAST_COLUMN = len(GRID) - 1, len(GRID[0]) - 1
WIDTH = 2 * (_LAST_COLUMN + 3)
HEIGHT, FOLDED_HEIGHT = _LAST_ROW + 2, _LAST_ROW - 1
# A short screen loses the first and last rows. Their squares are dead ends, and each is drawn
# beside its one neighbour, so every step is still true.
_FOLDS = {(0, 7): (1, 6), (0, 16): (1, 17), (24, 9): (23, 10), (24, 14): (23, 13)}
_GIVEN_UP = {*_FOLDS.values(), (23, 11), (23, 12)}  # the cells that rooms lose to those squares
_SIDES = {"l": (-1, 0), "r": (1, 0), "u": (0, -1), "d": (0, 1)}
_WALLS = {"lr": "─", "ud": "│", "rd": "┌", "ld": "┐", "ru": "└", "lu": "┘"}
_DOORS = {"^": "▲", "v": "▼", "<": "◄", ">": "►"}
_NARROWEST_SHELF = 10


class Strip(NamedTuple):
    """A run of text at a place on the screen."""

    x: int
    y: int
    text: str


@dataclass(frozen=True)
class Outline:
    """Where one room's walls, doors and rows for text fall."""

    walls: list[Strip]  # the whole room, row by row
    doors: list[Strip]
    shelves: list[Strip]  # the rows of floor that are wide enough to write on


@dataclass(frozen=True)
class BoardGeometry:
    """Where every square and room falls, at one height of the board."""

    height: int
    squares: dict[Square, Spot]
    rooms: dict[Room, Outline]
    centre: tuple[int, int, int, int]  # left, top, width and height
    places: dict[Spot, Place]


@cache
def geometry(folded: bool) -> BoardGeometry:
    """Lays the board out at its full height or, if `folded`, for a short screen."""

    def spot(cell: Square) -> Spot:
        return 2 * cell[1] + 2, cell[0] + (-1 if folded else 1)

    def spots(cell: Square) -> set[Spot]:
        x, y = spot(cell)
        return {(x, y), (x + 1, y)}

    drawn_at = {square: _FOLDS.get(square, square) if folded else square for square in SQUARES}
    places: dict[Spot, Place] = {at: s for s, cell in drawn_at.items() for at in spots(cell)}
    rooms = {}
    for room in ROOMS:
        area = {at for cell in _cells(room, folded) for at in spots(cell)}
        doors = {spot(door): GRID[door[0]][door[1]] for door in DOORS if ROOM_AT[door] == room}
        rooms[room] = _outline(area, doors)
        places |= dict.fromkeys(area, room)
    centre = [spot((r, c)) for r, row in enumerate(GRID) for c, m in enumerate(row) if m == "x"]
    (left, top), (right, bottom) = min(centre), max(centre)
    return BoardGeometry(
        FOLDED_HEIGHT if folded else HEIGHT,
        {square: spot(cell) for square, cell in drawn_at.items()},
        rooms,
        (left, top, right - left + 2, bottom - top + 1),
        places,
    )


def _cells(room: Room, folded: bool) -> set[Square]:
    """Returns a room's cells. Outer rooms reach one past the grid, so that their names fit."""
    cells = {cell for cell, owner in ROOM_AT.items() if owner == room}
    rows, columns = {row for row, _ in cells}, {column for _, column in cells}
    if 0 in columns:
        cells |= {*product(rows, (-1, 0))}
    if _LAST_COLUMN in columns:
        cells |= {*product(rows, (_LAST_COLUMN, _LAST_COLUMN + 1))}
    if folded:
        return {cell for cell in cells - _GIVEN_UP if 0 < cell[0] < _LAST_ROW}
    above = {(-1, column) for row, column in cells if row == 0}
    return cells | above | {(_LAST_ROW, column) for row, column in cells if row == _LAST_ROW - 1}


def _outline(area: set[Spot], doors: dict[Spot, str]) -> Outline:
    outside = {(x, y): {*product((x - 1, x, x + 1), (y - 1, y, y + 1))} - area for x, y in area}

    def wall(x: int, y: int) -> str:
        """Returns the line character that joins the neighbours which face the same outside."""
        sides = (
            side
            for side, (right, down) in _SIDES.items()
            if (x + right, y + down) in area and outside[x, y] & outside[x + right, y + down]
        )
        return _WALLS.get("".join(sides), " ")

    marks = {at: wall(*at) if outside[at] else " " for at in area}
    arrows = [Strip(x + 1 if mark == ">" else x, y, _DOORS[mark]) for (x, y), mark in doors.items()]
    for x, y, arrow in arrows:
        if arrow in "▲▼":
            marks |= {at: " " for at in ((x - 1, y), (x + 1, y)) if marks.get(at) == "─"}
    floor = {at: " " for at in area if not outside[at]}
    shelves = [strip for strip in _strips(floor) if len(strip.text) >= _NARROWEST_SHELF]
    return Outline(_strips(marks), arrows, shelves)


def _strips(marks: dict[Spot, str]) -> list[Strip]:
    """Joins the characters of each row into one strip."""
    rows = groupby(sorted(marks, key=lambda at: at[::-1]), key=lambda at: at[1])
    return [
        Strip(row[0][0], y, "".join(map(marks.__getitem__, row)))
        for y, row in ((y, list(spots)) for y, spots in rows)
    ]
