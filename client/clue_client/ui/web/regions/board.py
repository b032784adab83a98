"""The board as SVG: the rooms' outlines, and where the tokens, the path and the dice go."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import starmap
from typing import NamedTuple

from markupsafe import Markup

from clue_client.table.walk import Walk
from clue_client.text.names import token_label
from clue_client.text.position import board_lines
from clue_client.text.story import is_your_token
from clue_client.ui.web.actions import Actions
from clue_client.ui.web.rendering import Fragment, Part, fragment, part
from clue_protocol import board
from clue_protocol.board import Place, Square
from clue_protocol.cards import ROOMS, SUSPECTS, Card, Room, Suspect, Weapon
from clue_protocol.phrases import joined
from clue_protocol.view import View

_CELL = 20  # in the SVG's units
_TOKEN_SPACING = 34
Point = tuple[int, int]
TokenLabel = Callable[[View, Suspect], str]


class RoomShape(NamedTuple):
    """A room's outline, and the points at which things are drawn in it."""

    outline: str
    middle: Point
    top_wall: tuple[int, int, int]  # its left end, its right end, and its y
    bottom: int  # of the last row that is wide enough for the room's name
    width: int


class DrawnRoom(NamedTuple):
    """A room as it is now."""

    room: Room
    shape: RoomShape
    style: str
    key: str
    passages: tuple[Room, ...]
    weapons: tuple[Weapon, ...]
    has_card: bool  # face down
    seen_card: Card | None
    is_suspected: bool


class DrawnToken(NamedTuple):
    """A suspect's token, and where its middle is."""

    suspect: Suspect
    text: str
    at: Point
    style: str
    by_way_of: str  # the squares that it has just walked over, as "x,y x,y"


def _outline(cells: Collection[Square]) -> str:
    """Returns an SVG path round the cells, clockwise."""
    onward: dict[Point, Point] = {}
    for y, x in cells:
        corners = (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)
        neighbours = (y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)
        for side, neighbour in enumerate(neighbours):
            if neighbour not in cells:
                onward[corners[side]] = corners[(side + 1) % 4]
    points = [min(onward)]
    while onward[points[-1]] != points[0]:
        points.append(onward[points[-1]])
    turns = [
        (x, y)
        for before, (x, y) in zip([points[-1], *points], points, strict=False)
        if before[0] != onward[x, y][0] and before[1] != onward[x, y][1]
    ]
    return "M" + "L".join(f"{x * _CELL} {y * _CELL}" for x, y in turns) + "Z"


def _shape(room: Room) -> RoomShape:
    cells = {cell for cell, at in board.ROOM_AT.items() if at == room}
    rows = [row for row, _ in cells]
    top, bottom = min(rows), max(rows) + 1
    columns = [column for row, column in cells if row == (top + bottom) // 2]
    left, right = min(columns), max(columns) + 1
    middle = (left + right) * _CELL // 2, (top + bottom) * _CELL // 2
    wall = [column * _CELL for row, column in cells if row == top]
    lowest = max(row for row, count in Counter(rows).items() if count >= 0.7 * (right - left))
    top_wall = min(wall), max(wall) + _CELL, top * _CELL
    width = (right - left) * _CELL
    return RoomShape(_outline(cells), middle, top_wall, (lowest + 1) * _CELL, width)


def _tiles(squares: Iterable[Square]) -> str:
    return "".join(f"M{x * _CELL + 2} {y * _CELL + 2}h16v16h-16z" for y, x in sorted(squares))


def _doorway(cell: Square, outside: Square) -> str:
    (x1, y1), (x2, y2) = _middle(cell), _middle(outside)
    x, y = (x1 + x2) // 2, (y1 + y2) // 2
    return f"M{x} {y - 7}v14" if y1 == y2 else f"M{x - 7} {y}h14"


def _door_arrow(cell: Square, outside: Square) -> str:
    """Returns a triangle that stands in a doorway and points into the room."""
    (x1, y1), (x2, y2) = _middle(cell), _middle(outside)
    x, y = (x1 + x2) // 2, (y1 + y2) // 2
    down, right = cell[0] - outside[0], cell[1] - outside[1]
    return (
        f"M{x - 5 * down} {y - 5 * right}l{10 * down} {10 * right}L{x + 8 * right} {y + 8 * down}z"
    )


def _middle(square: Square) -> Point:
    return square[1] * _CELL + _CELL // 2, square[0] * _CELL + _CELL // 2


_SHAPES = {room: _shape(room) for room in ROOMS}
_FLOOR = Markup(_tiles(board.SQUARES))
_WALLS = Markup("".join(shape.outline for shape in _SHAPES.values()))
_DOORWAYS = Markup("".join(starmap(_doorway, board.DOORS.items())))
_DOORS = Markup("".join(starmap(_door_arrow, board.DOORS.items())))


def draw_board(
    view: View,
    walk: Walk | None,
    actions: Actions,
    scope: str,
    walked: Sequence[Place] = (),
    suspected: Collection[Room] = (),
    label_of: TokenLabel = token_label,
) -> Part:
    """Draws the board. Tapping it is a short cut: the panel has a button for all that is on it."""

    def key(place: Place) -> str:
        if walk is None:
            return ""
        name = place if isinstance(place, str) else f"{place[0]}-{place[1]}"
        return actions.key(f"board:{name}@{scope}", partial(walk.aim_at, place))

    reach = sorted(place for place in walk.reach if not isinstance(place, str)) if walk else []
    steps = walk.path if walk and walk.is_chosen else []
    path = [place for place in steps if not isinstance(place, str)]
    return part(
        "board",
        floor=_FLOOR,
        walls=_WALLS,
        doorways=_DOORWAYS,
        doors=_DOORS,
        rooms=[_room(view, walk, room, key(room), room in suspected) for room in ROOMS],
        is_asked_to_walk=walk is not None,
        reach=[(x * _CELL, y * _CELL, key((y, x))) for y, x in reach],
        path=_tiles(path),
        footprints="".join("M{} {}h0".format(*_middle(square)) for square in path),
        turn=view.turn,
        tokens=_tokens(view, walked, label_of),
        dice=tuple(view.dice or ()),
        description=joined(board_lines(view)),
    )


def _room(view: View, walk: Walk | None, room: Room, key: str, is_suspected: bool) -> Fragment:
    style = ""
    if walk and walk.is_chosen and room == walk.aim:
        style = "aim" if room in walk.reach or room == view.room else "far-aim"
    elif walk:
        style = "near" if room in walk.reach or room == view.room else "far"
    drawn = DrawnRoom(
        room,
        _SHAPES[room],
        style,
        key,
        tuple(view.passages.get(room, ())),
        tuple(weapon for weapon, at in view.weapons.items() if at == room),
        room in view.room_cards,
        view.room_cards.get(room),
        is_suspected,
    )
    return fragment("board_room", r=drawn)


def _tokens(view: View, walked: Sequence[Place], label_of: TokenLabel) -> list[DrawnToken]:
    tokens = []
    for suspect in SUSPECTS:
        place = view.tokens[suspect]
        if isinstance(place, str):
            company = [other for other in SUSPECTS if view.tokens[other] == place]
            at = _in_room(place, company.index(suspect), len(company))
        else:
            at = _middle(place)
        style = "" if suspect in view.characters else "unplayed"
        if is_your_token(view, suspect):
            style = "yours"
        squares = walked[1:-1] if walked and walked[-1] == place else ()
        way = " ".join("{},{}".format(*_middle(one)) for one in squares if not isinstance(one, str))
        tokens.append(DrawnToken(suspect, label_of(view, suspect), at, style, way))
    return tokens


def _in_room(room: Room, index: int, count: int) -> Point:
    """Returns where a token stands: in one row above the room's name, where a crowd overlaps."""
    shape = _SHAPES[room]
    (x, y), width = shape.middle, shape.width
    spacing = min(_TOKEN_SPACING, (width - _TOKEN_SPACING) // max(1, count - 1))
    return x + (2 * index - count + 1) * spacing // 2, min(y, shape.bottom - 44)
