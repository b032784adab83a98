"""Draws the board and all that is on it, and highlights where you can go."""

from collections.abc import Iterator, Mapping, Sequence

from clue_client.table.effects import Picture
from clue_client.table.walk import Walk
from clue_client.text.names import token_text
from clue_client.ui.screen.panes.board_geometry import HEIGHT, BoardGeometry, Strip, geometry
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.spans import Line, Span, length, plain
from clue_protocol.board import Place
from clue_protocol.cards import Room, Suspect, label
from clue_protocol.view import View

_DOUBLED = str.maketrans("─│┌┐└┘", "═║╔╗╚╝")
_SHORT = {"candlestick": "candle", "lead_pipe": "pipe"}
_LEGEND = "• ═ in reach   1 2 path   ▲ door   ≡ secret passage"


def token(view: View, suspect: Suspect) -> Span:
    return suspect, token_text(view, suspect)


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
    legend = "▲ door   ≡ secret passage"
    if view.room_cards:
        legend += "   [?] a hidden card"
    canvas.put(0, plan.height, _LEGEND if walk else legend, "dim")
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
        canvas.centre(5, plain(f"move {sum(view.dice)}", "night accent"))


def _draw_room(
    canvas: Canvas,
    plan: BoardGeometry,
    room: Room,
    view: View,
    walk: Walk | None,
    tokens: list[Span],
) -> None:
    outline = plan.rooms[room]
    lit = bool(walk and room in walk.reach)
    style = "room lit" if lit else "room"

    def write(strip: Strip, line: Line) -> None:
        canvas.write(strip.x + (len(strip.text) - length(line)) // 2, strip.y, line)

    for x, y, walls in outline.walls:
        canvas.put(x, y, walls.translate(_DOUBLED) if lit else walls, f"{style} wall")
    shelves, top, bottom = list(outline.shelves), outline.walls[0], outline.walls[-1]
    name = label(room).upper()
    crowded = len(tokens) + [*view.weapons.values()].count(room) > 5
    if (len(shelves) > 4 and not crowded) or len(shelves[0].text) < len(name.split()[0]):
        del shelves[0]
    cramped = len(shelves) < 3  # so the passage, and perhaps the name, go in a wall
    name = name if len(name) <= len(shelves[0].text) else name.replace(" ROOM", "S")
    title = "chosen" if walk and walk.aim == room else f"{style} name"
    if len(shelves) == 1:
        top = Strip(canvas.put(top.x + 1, top.y, f" {name} ", title), top.y, "   ")
    else:
        write(shelves.pop(0), plain(name, title))
    if room in view.room_cards:
        write(top, plain("[✓]" if view.room_cards[room] else "[?]", "die"))
    if ends := view.passages.get(room):
        strip = bottom if cramped else shelves.pop()
        way = f"≡ {label(ends[0])}" if len(ends) == 1 else f"≡ {len(ends)} rooms"
        way = way if len(way) <= len(strip.text) else way.removesuffix(" Room")[: len(strip.text)]
        write(strip, plain(f" {way} " if cramped else way, style))
    for strip, line in _shelved(shelves, room, view, tokens, style):
        write(strip, line)
    for x, y, arrow in outline.doors:
        canvas.put(x, y, arrow, f"{style} name")


def _shelved(
    shelves: list[Strip], room: Room, view: View, tokens: list[Span], style: str
) -> Iterator[tuple[Strip, Line]]:
    """Lays out a room's tokens and weapons on its rows of floor.

    Tokens always show, with no gaps if need be. Weapons take what space is left.
    """
    things: list[Line] = [(one,) for one in tokens]
    if len(tokens) > sum((len(strip.text) + 1) // 3 for strip in shelves):
        things = [tuple(tokens)]
    things += [plain(_SHORT.get(w, w), style) for w, place in view.weapons.items() if place == room]
    for strip in shelves:
        line: Line = ()
        while things and length(line) + (1 if line else 0) + length(things[0]) <= len(strip.text):
            line += (*plain(" " if line else "", style), *things.pop(0))
        yield strip, line
