"""Drawing text into rectangles of the terminal, and making them clickable."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout.screen import Char, Screen

from clue_client.text.translator import Translator
from clue_client.ui.screen.widgets.spans import NO_BREAK, Line, cut, length, width, wrap
from clue_client.ui.screen.widgets.theme import in_ascii
from clue_protocol.text import harmless

Gesture = Literal["click", "up", "down"]
MouseAction = Callable[[int, int], object]  # is given a column and a row within its canvas


class MouseTarget(NamedTuple):
    """An area of the frame, and what a click or the wheel does there."""

    area: "Canvas"
    gesture: Gesture
    act: MouseAction


@dataclass
class Frame:
    """One drawing of the whole terminal, with its mouse targets and cursor."""

    screen: Screen
    ascii_only: bool
    translate: Translator = field(default_factory=Translator)
    targets: list[MouseTarget] = field(default_factory=list)
    cursor: Point | None = None

    def handle_mouse(self, gesture: Gesture, x: int, y: int) -> None:
        for area, wanted, act in reversed(self.targets):
            across, down = x - area.left, y - area.top
            if wanted == gesture and 0 <= across < area.width and 0 <= down < area.height:
                act(across, down)
                return


@dataclass(frozen=True, slots=True)
class Canvas:
    """A rectangle of a frame to draw in. What falls outside it is dropped."""

    frame: Frame
    left: int
    top: int
    width: int
    height: int

    @property
    def translate(self) -> Translator:
        """Returns the reader's translator. Drawing uses it; text to be measured needs it first."""
        return self.frame.translate

    def translated(self, line: Line) -> Line:
        return tuple((style, self.translate(text)) for style, text in line)

    def wrapped(self, lines: Iterable[Line], most: int, indent: int = 0) -> list[Line]:
        """Translates lines, and breaks them into rows of at most this many columns."""
        return [row for line in lines for row in wrap(self.translated(line), most, indent)]

    def part(self, x: int, y: int, width: int = 9999, height: int = 9999) -> "Canvas":
        x, y = max(0, x), max(0, y)
        width, height = min(width, self.width - x), min(height, self.height - y)
        return Canvas(self.frame, self.left + x, self.top + y, max(0, width), max(0, height))

    def row(self, y: int) -> "Canvas":
        return self.part(0, y, height=1)

    def below(self, y: int) -> "Canvas":
        return self.part(0, y)

    def above(self, y: int) -> "Canvas":
        return self.part(0, 0, height=y)

    def middle(self, width: int, height: int = 9999) -> "Canvas":
        return self.part((self.width - width) // 2, (self.height - height) // 2, width, height)

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Draws text, and returns the column after it."""
        cells = _cells(self.frame.translate(text), style, self.frame.ascii_only)
        shown = cells[: self.width - x] if 0 <= y < self.height and 0 <= x < self.width else ()
        if shown:
            row, start = self.frame.screen.data_buffer[self.top + y], self.left + x
            end = start + len(shown)
            row.update(enumerate(shown, start))
            # Half of a wide character would push the rest of its row out of line.
            for edge in (start - 1, end - 1):
                if edge in row and row[edge].width == 2:
                    row[edge] = Char(" ", row[edge].style)
            if end in row and not row[end].char:
                row[end] = Char(" ", row[end].style)
        return x + len(cells)

    def write(self, x: int, y: int, line: Line, under: str = "") -> int:
        """Draws a line, with its own styles on top of `under`. Returns the column after it."""
        for style, text in line:
            x = self.put(x, y, text, f"{under} {style}")
        return x

    def lines(self, lines: Iterable[Line], under: str = "") -> None:
        for y, line in zip(range(self.height), lines, strict=False):
            self.write(0, y, line, under)

    def centre(self, y: int, line: Line) -> None:
        line = self.translated(line)
        self.write(max(0, (self.width - length(line)) // 2), y, line)

    def right(self, y: int, text: str, style: str = "") -> None:
        text = self.translate(text)
        self.put(max(0, self.width - width(text)), y, text, style)

    def is_blank(self, x: int, y: int, width: int) -> bool:
        """Returns whether these cells are all within the canvas, with nothing drawn on them."""
        if not (0 <= y < self.height and 0 <= x <= self.width - width):
            return False
        row = self.frame.screen.data_buffer[self.top + y]
        return not any(self.left + column in row for column in range(x, x + width))

    def fill(self, style: str = "") -> None:
        for y in range(self.height):
            self.put(0, y, " " * self.width, style)

    def heading(self, title: str, aside: str = "", style: str = "dim") -> "Canvas":
        """Draws a title on a rule, and returns the canvas under it."""
        self.put(0, 0, "─" * self.width, "rule")
        x = self.put(0, 0, f"{self.translate(title)} ", "heading")
        self.right(0, aside and f" {cut(self.translate(aside), self.width - x)}", style)
        return self.below(1)

    def footer(self, rows: Sequence[Line], style: str) -> "Canvas":
        """Draws rows on a coloured band at the foot, and returns the canvas above it."""
        foot = self.below(self.height - len(rows))
        foot.fill(style)
        foot.part(1, 0).lines(rows, style)
        return self.above(self.height - foot.height)

    def box(self, title: str, width: int, height: int, style: str = "accent") -> "Canvas":
        """Draws a centred frame, and returns its inside: of this size, or as near as fits."""
        outer = self.middle(width + 4, height + 2)
        if self.width - outer.width < 4:  # slivers of what lies behind would only be noise
            self.middle(self.width, height + 2).fill()
        inner = outer.width - 2
        for y in range(outer.height):
            edges = "╭─╮" if y == 0 else "╰─╯" if y == outer.height - 1 else "│ │"
            outer.put(0, y, edges[0] + edges[1] * inner + edges[2], style)
        outer.put(2, 0, f" {cut(self.translate(title), inner - 4)} ", f"{style} strong")
        return outer.part(2, 1, inner - 2, outer.height - 2)

    def on(self, gesture: Gesture, act: MouseAction) -> None:
        self.frame.targets.append(MouseTarget(self, gesture, act))

    def on_click(self, act: Callable[[], object]) -> None:
        self.on("click", lambda x, y: act())

    def on_wheel(self, scroll: Callable[[int], object]) -> None:
        self.on("up", lambda x, y: scroll(-1))
        self.on("down", lambda x, y: scroll(1))

    def place_cursor(self, x: int, y: int) -> None:
        self.frame.cursor = Point(self.left + x, self.top + y)


@lru_cache(maxsize=4096)
def _cells(text: str, style: str, ascii_only: bool) -> tuple[Char, ...]:
    """Returns a cell for each column. The second column of a wide character is empty."""
    classes = " ".join(f"class:{name}" for name in style.split())
    cells: list[str] = []
    text = harmless(text).replace(NO_BREAK, " ")
    for character in in_ascii(text) if ascii_only else text:
        if columns := width(character):
            cells += [character, ""][:columns]
        # Accents stay. Joiners and selectors go: terminals disagree on the width that they make.
        elif cells and unicodedata.combining(character):
            cells[-1 if cells[-1] else -2] += character
    return tuple(_char(cell, classes) for cell in cells)


_char = lru_cache(maxsize=4096)(Char)
