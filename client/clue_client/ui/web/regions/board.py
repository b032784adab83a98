"""The board as SVG: the rooms' outlines, and where the tokens, the path and the dice go."""

import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import partial
from itertools import starmap
from typing import NamedTuple

from markupsafe import Markup

from clue_client.table.walk import Walk
from clue_client.text.names import seat_names, token_label
from clue_client.text.position import board_lines
from clue_client.text.story import is_your_token
from clue_client.ui.web.actions import Actions
from clue_client.ui.web.rendering import Lines, Part, fragment, lines_of, part
from clue_protocol import board
from clue_protocol.board import Place, Square
from clue_protocol.cards import ROOMS, SUSPECTS, Card, Room, Suspect, Weapon
from clue_protocol.view import View

_CELL = 20  # in the SVG's units
_TOKEN_WIDTH = 36
_WEAPON_WIDTH = 27
_STAIRS_WIDTH = 32
_WALL_MARGIN = 4
_SMALLEST_SCALE = 0.6
Point = tuple[int, int]


class Spot(NamedTuple):
    """Where the middle of a piece is, and how far a crowd has shrunk it."""

    x: int
    y: int
    scale: float = 1


class RoomShape(NamedTuple):
    """A room's outline and its three rows: the weapons, then the tokens, and then its name."""

    outline: str
    middle: Point
    width: int
    top_wall: tuple[int, int, int]  # its left end, its right end, and its y
    tokens_y: int
    name_y: int


class DrawnRoom(NamedTuple):
    """A room as it is now."""

    room: Room
    shape: RoomShape
    style: str
    key: str
    passages: tuple[tuple[Room, int], ...]  # where each leads, and its bearing in degrees
    weapons: tuple[tuple[Weapon, Spot], ...]
    face_down: Spot | None
    seen_card: Card | None
    is_ruled_out: bool


class DrawnToken(NamedTuple):
    """A suspect's token."""

    suspect: Suspect
    text: str
    at: Spot
    style: str
    by_way_of: str = ""  # the squares that it has just walked over, as "x,y x,y"


class DrawnBoard(NamedTuple):
    """The board with nothing to choose on it, and the same in words."""

    rooms: Lines
    tokens: list[DrawnToken]
    description: Lines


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
    name_y = (lowest + 1) * _CELL - (lowest + 1 - top) * _CELL // 5
    tokens_y = min(middle[1], name_y - 25)
    return RoomShape(_outline(cells), middle, (right - left) * _CELL, top_wall, tokens_y, name_y)


def _tiles(squares: Iterable[Square]) -> str:
    return "".join(f"M{x * _CELL + 2} {y * _CELL + 2}h16v16h-16z" for y, x in sorted(squares))


def _doorway(cell: Square, outside: Square) -> str:
    (x1, y1), (x2, y2) = _middle(cell), _middle(outside)
    x, y = (x1 + x2) // 2, (y1 + y2) // 2
    return f"M{x} {y - 7}v14" if y1 == y2 else f"M{x - 7} {y}h14"


def _middle(square: Square) -> Point:
    return square[1] * _CELL + _CELL // 2, square[0] * _CELL + _CELL // 2


_SHAPES = {room: _shape(room) for room in ROOMS}
_FLOOR = Markup(_tiles(board.SQUARES))
_WALLS = Markup("".join(shape.outline for shape in _SHAPES.values()))
_DOORWAYS = Markup("".join(starmap(_doorway, board.DOORS.items())))
_MOST_POSITIONS = 64
_positions: dict[Hashable, DrawnBoard] = {}  # the latest, oldest first


def draw_board(
    view: View,
    walk: Walk | None,
    actions: Actions,
    scope: str,
    walked: Sequence[Place] = (),
    ruled_out: Collection[Room] = (),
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
    rooms, tokens, description = _shared_board(view)
    if walk:
        choices = (_room(view, walk, room, key(room), room in ruled_out) for room in ROOMS)
        rooms = lines_of("board_room", choices)
    return part(
        "board",
        floor=_FLOOR,
        walls=_WALLS,
        doorways=_DOORWAYS,
        rooms=rooms,
        is_asked_to_walk=walk is not None,
        reach=[(x * _CELL, y * _CELL, key((y, x))) for y, x in reach],
        path=_tiles(path),
        tokens=lines_of("board_token", (_for_this_reader(view, walked, it) for it in tokens)),
        dice=view.dice and fragment("board_dice", dice=tuple(view.dice), turn=view.turn),
        description=description,
    )


def _shared_board(view: View) -> DrawnBoard:
    """Draws what no choice of the reader's affects, once for all who see the board alike."""
    things = view.tokens, view.weapons, view.passages, view.room_cards
    key = (*view.characters, seat_names(view), *(tuple(it.items()) for it in things))
    if key not in _positions:
        if len(_positions) >= _MOST_POSITIONS:
            del _positions[next(iter(_positions))]
        _positions[key] = DrawnBoard(
            lines_of("board_room", (_room(view, None, room, "", False) for room in ROOMS)),
            [_token(view, suspect) for suspect in SUSPECTS],
            lines_of("sentence", board_lines(view)),
        )
    return _positions[key]


def _room(view: View, walk: Walk | None, room: Room, key: str, is_ruled_out: bool) -> DrawnRoom:
    style = ""
    if walk and walk.is_chosen and room == walk.aim:
        style = "aim" if room in walk.reach or room == view.room else "far-aim"
    elif walk:
        style = "near" if room in walk.reach or room == view.room else "far"
    return DrawnRoom(
        room,
        _SHAPES[room],
        style,
        key,
        tuple((other, _bearing(room, other)) for other in view.passages.get(room, ())),
        _weapons(view, room),
        _standing_room(view, room)[-1] if room in view.room_cards else None,
        view.room_cards.get(room),
        is_ruled_out,
    )


def _bearing(start: Room, end: Room) -> int:
    (x1, y1), (x2, y2) = _SHAPES[start].middle, _SHAPES[end].middle
    return round(math.degrees(math.atan2(y2 - y1, x2 - x1)))


def _weapons(view: View, room: Room) -> tuple[tuple[Weapon, Spot], ...]:
    """Lays a room's weapons along its top wall, from the right, clear of any stairs."""
    weapons = [weapon for weapon, at in view.weapons.items() if at == room]
    left, right, top = _SHAPES[room].top_wall
    stairs = _STAIRS_WIDTH if view.passages.get(room) else 0
    width = min(len(weapons) * _WEAPON_WIDTH, right - left - stairs - 2 * _WALL_MARGIN)
    middle = right - _WALL_MARGIN - width // 2, top + 15
    return tuple(zip(weapons, _in_a_row(len(weapons), _WEAPON_WIDTH, middle, width), strict=True))


def _token(view: View, suspect: Suspect) -> DrawnToken:
    place = view.tokens[suspect]
    if isinstance(place, str):
        company = [other for other in SUSPECTS if view.tokens[other] == place]
        at = _standing_room(view, place)[company.index(suspect)]
    else:
        at = Spot(*_middle(place))
    style = "" if suspect in view.characters else "unplayed"
    return DrawnToken(suspect, token_label(view, suspect), at, style)


def _for_this_reader(view: View, walked: Sequence[Place], token: DrawnToken) -> DrawnToken:
    """Marks the reader's own token, and the one that they have just seen walk."""
    if is_your_token(view, token.suspect):
        token = token._replace(style="yours")
    if walked and walked[-1] == view.tokens[token.suspect]:
        points = (_middle(one) for one in walked[1:-1] if not isinstance(one, str))
        token = token._replace(by_way_of=" ".join(f"{x},{y}" for x, y in points))
    return token


def _standing_room(view: View, room: Room) -> list[Spot]:
    """Returns a spot for each token in a room, and a last one for any card that lies there."""
    shape = _SHAPES[room]
    count = [*view.tokens.values()].count(room) + (room in view.room_cards)
    middle = shape.middle[0], shape.tokens_y
    return _in_a_row(count, _TOKEN_WIDTH, middle, shape.width - 2 * _WALL_MARGIN)


def _in_a_row(count: int, piece_width: int, middle: Point, width: int) -> list[Spot]:
    """Centres pieces in a row of at most `width`. A crowd shrinks before it overlaps."""
    (x, y), spacing = middle, min(piece_width, width // max(1, count))
    scale = round(max(_SMALLEST_SCALE, spacing / piece_width), 2)
    return [Spot(x + (2 * at - count + 1) * spacing // 2, y, scale) for at in range(count)]
