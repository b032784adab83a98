"""Draws the board and all that is on it, and highlights where you can go."""

from collections.abc import Iterator, Mapping, Sequence

from clue_client.table.effects import Picture
from clue_client.table.walk import Walk
from clue_client.text.names import token_label
from clue_client.text.story import is_your_token
from clue_client.ui.screen.panes.board_geometry import HEIGHT, BoardGeometry, Strip, geometry
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.spans import Line, Span, cut, length, plain
from clue_protocol.board import Place
from clue_protocol.cards import Room, Suspect, label
from clue_protocol.phrases import msg, msg_in
from clue_protocol.view import View

_DOUBLED = str.maketrans("─│┌┐└┘", "═║╔╗╚╝")
_WALL_MARGINS = 4  # beside a name in a wall: two corners and two spaces
_WEAPONS = {
    "candlestick": msg_in("on the board", "candle"),
    "dagger": msg_in("on the board", "dagger"),
    "lead_pipe": msg_in("on the board", "pipe"),
    "revolver": msg_in("on the board", "revolver"),
    "rope": msg_in("on the board", "rope"),
    "wrench": msg_in("on the board", "wrench"),
}
# For where a room's whole name does not fit.
_SHORT_ROOMS = {
    "billiard_room": msg_in("on the board", "Billiards"),
    "dining_room": msg_in("on the board", "Dining"),
    "lounge": msg_in("on the board", "Lounge"),
    "study": msg_in("on the board", "Study"),
}
_LEGEND = msg("▲ door   ≡ secret passage")
_LEGEND_WITH_CARDS = msg("▲ door   ≡ secret passage   [?] a hidden card")
_LEGEND_OF_A_WALK = msg("• ═ in reach   1 2 path   ▲ door   ≡ secret passage")


def token(view: View, suspect: Suspect) -> Span:
    style = f"{suspect} yours" if is_your_token(view, suspect) else suspect
    return style, token_label(view, suspect)


def draw_board(canvas: Canvas, view: View, walk: Walk | None, picture: Picture) -> None:
    tokens = picture.tokens or view.tokens
    plan = geometry(folded=canvas.height < HEIGHT)
    canvas.above(plan.height).fill("night")
    _draw_corridors(canvas, plan, walk)
    _draw_tokens_outside(canvas, plan, view, tokens, picture.trail)
    _draw_centre(canvas.part(*plan.centre), view)
    for room in plan.rooms:
        inside = [token(view, suspect) for suspect, place in tokens.items() if place == room]
        _draw_room(canvas, plan, room, view, walk, inside)
    legend = _LEGEND_WITH_CARDS if view.room_cards else _LEGEND
    canvas.put(0, plan.height, _LEGEND_OF_A_WALK if walk else legend, "dim")
    if walk:
        canvas.on("click", lambda x, y: walk.click(plan.places.get((x, y))))


def _draw_corridors(canvas: Canvas, plan: BoardGeometry, walk: Walk | None) -> None:
    lit = walk.reach if walk else ()
    for square, (x, y) in plan.squares.items():
        style = "floor odd" if sum(square) % 2 else "floor"
        canvas.put(x, y, *(("• ", f"{style} lit") if square in lit else ("· ", style)))
    path = walk.path if walk else []
    for step, place in enumerate(path, 1):
        if not isinstance(place, str):  # numbers of two digits would run together
            count = step if step < 10 or step == len(path) else "•"
            canvas.put(*plan.squares[place], f"{count:<2}", "chosen")


def _draw_tokens_outside(
    canvas: Canvas,
    plan: BoardGeometry,
    view: View,
    tokens: Mapping[Suspect, Place],
    trail: Sequence[Place],
) -> None:
    for place in trail:
        if not isinstance(place, str):
            canvas.put(*plan.squares[place], "• ", "floor trodden")
    for suspect, place in tokens.items():
        if not isinstance(place, str) and place in plan.squares:
            canvas.write(*plan.squares[place], (token(view, suspect),))


def _draw_centre(canvas: Canvas, view: View) -> None:
    for y in range(canvas.height):
        inside = "░" if y in (0, canvas.height - 1) else " "
        canvas.put(0, y, f"░{inside * (canvas.width - 2)}░", "night")
    canvas.centre(1, plain("CLUE", "night heading"))
    if view.dice:
        spaced = [span for die in view.dice for span in (("night", "  "), ("die", f"[{die}]"))]
        canvas.centre(3, tuple(spaced[1:]))
        canvas.centre(5, plain(msg("move {steps}", steps=sum(view.dice)), "night accent"))


def _draw_room(
    canvas: Canvas,
    plan: BoardGeometry,
    room: Room,
    view: View,
    walk: Walk | None,
    tokens: list[Span],
) -> None:
    """Draws a room's walls and doors, and fills its shelves, which are the rows that take text.

    The name has the first shelf, a secret passage the last, and the pieces those between.
    """
    outline = plan.rooms[room]
    lit = bool(walk and room in walk.reach)
    style = "room lit" if lit else "room"

    def write(strip: Strip, line: Line) -> None:
        canvas.write(strip.x + (len(strip.text) - length(line)) // 2, strip.y, line)

    for x, y, walls in outline.walls:
        canvas.put(x, y, walls.translate(_DOUBLED) if lit else walls, f"{style} wall")
    shelves, top, bottom = list(outline.shelves), outline.walls[0], outline.walls[-1]
    name = canvas.translate(label(room))
    crowded = len(tokens) + [*view.weapons.values()].count(room) > 5
    widest = max(len(shelf.text) for shelf in shelves)
    if (len(shelves) > 4 and not crowded) or len(shelves[0].text) < len(name) <= widest:
        del shelves[0]  # the room can spare a margin, or the name needs a wider row
    cramped = len(shelves) < 3  # so the passage, and perhaps the name, go in a wall
    title = "chosen" if walk and walk.aim == room else f"{style} name"
    if len(shelves) == 1:
        columns = len(top.text) - _WALL_MARGINS - (len("[?]") if room in view.room_cards else 0)
        name = _room_name(canvas, room, columns).upper()
        top = Strip(canvas.put(top.x + 1, top.y, f" {name} ", title), top.y, "   ")
    else:
        strip = shelves.pop(0)
        write(strip, plain(_room_name(canvas, room, len(strip.text)).upper(), title))
    if room in view.room_cards:
        write(top, plain("[✓]" if view.room_cards[room] else "[?]", "die"))
    if ends := view.passages.get(room):
        strip = bottom if cramped else shelves.pop()
        columns = len(strip.text) - len("≡ ") - (_WALL_MARGINS if cramped else 0)
        several = canvas.translate(msg_in("on the board", "{number} rooms", number=len(ends)))
        way = f"≡ {_room_name(canvas, ends[0], columns) if len(ends) == 1 else several}"
        write(strip, plain(f" {way} " if cramped else way, style))
    weapons = [canvas.translate(_WEAPONS[it]) for it, at in view.weapons.items() if at == room]
    for strip, line in _shelved(shelves, tokens, weapons, style):
        write(strip, line)
    for x, y, arrow in outline.doors:
        canvas.put(x, y, arrow, f"{style} name")


def _room_name(canvas: Canvas, room: Room, columns: int) -> str:
    """Returns a room's name, or its short name if the whole one is wider than these columns."""
    name = canvas.translate(label(room))
    if len(name) > columns:
        name = canvas.translate(_SHORT_ROOMS.get(room, name))
    return cut(name, columns)


def _shelved(
    shelves: list[Strip], tokens: list[Span], weapons: list[str], style: str
) -> Iterator[tuple[Strip, Line]]:
    """Lays out a room's tokens and weapons on its rows of floor.

    Tokens always show, with no gaps if need be. Weapons take what space is left.
    """
    things: list[Line] = [(one,) for one in tokens]
    if len(tokens) > sum((len(strip.text) + 1) // 3 for strip in shelves):
        things = [tuple(tokens)]
    things += [plain(weapon, style) for weapon in weapons]
    for strip in shelves:
        line: Line = ()
        while things and length(line) + (1 if line else 0) + length(things[0]) <= len(strip.text):
            line += (*plain(" " if line else "", style), *things.pop(0))
        yield strip, line
