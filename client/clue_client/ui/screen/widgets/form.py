"""A list of rows to choose from, some with a value to change."""

from collections.abc import Callable
from functools import partial

from clue_client.table.rows import Row
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.scroll import first_visible
from clue_client.ui.screen.widgets.spans import cut, width
from clue_protocol.phrases import msg_in

CHOOSE = msg_in("key", "choose")


class Form:
    """A scrolling list of rows, one of which is selected."""

    def __init__(
        self, rows: Callable[[], list[Row]], open_page: Callable[[Row], object] | None = None
    ) -> None:
        self.rows, self._open_page = rows, open_page
        self.at = 0  # the index of the selected row

    @property
    def row(self) -> Row:
        rows = self.rows()
        return rows[min(self.at, len(rows) - 1)] if rows else Row("")

    def columns(self, canvas: Canvas) -> int:
        """Returns the width at which no label is cut short."""
        words = canvas.translate
        sizes = (
            width(words(it.label)) + width(words(it.value)) + _margins(it) for it in self.rows()
        )
        return max(sizes, default=0)

    def draw(self, canvas: Canvas) -> None:
        words = canvas.translate
        rows = [it._replace(label=words(it.label), value=words(it.value)) for it in self.rows()]
        self.at = max(0, min(self.at, len(rows) - 1))
        first = first_visible(self.at, len(rows), canvas.height)
        for at, row in enumerate(rows[first : first + canvas.height], first):
            line, chosen = canvas.row(at - first), at == self.at
            value = f"◄ {row.value} ►" if chosen and row.cycle else row.value and f"{row.value}  "
            if row.page:
                value = f"{row.value} …"
            label = cut(row.label, canvas.width - width(value) - 3)
            style = "chosen" if chosen else ""
            line.fill(style)
            line.put(0, 0, f"{'►' if chosen else ' '} {label}", style)
            line.right(0, value, "chosen" if chosen else "accent" if row.cycle else "dim")
            line.on_click(partial(self._choose, at))
        if first + canvas.height < len(rows):
            canvas.put(0, canvas.height - 1, "↓", "accent")
        canvas.on_wheel(self.move)

    def move(self, step: int) -> None:
        self.at = (self.at + step) % max(1, len(self.rows()))

    def keys(self, choosing: str = CHOOSE) -> list[Key]:
        row = self.row
        verb = msg_in("key", "open") if row.page else choosing if row.choose else ""
        keys = [
            Key("enter space", verb, partial(self._choose, self.at)),
            Key(
                "up k s-tab",
                msg_in("key", "move") if len(self.rows()) > 1 else "",
                partial(self.move, -1),
                "↑↓",
            ),
            Key("down j tab", "", partial(self.move, 1)),
        ]
        if row.cycle:
            keys.append(Key("right", msg_in("key", "change"), partial(row.cycle, 1), "←→"))
            keys.append(Key("left", "", partial(row.cycle, -1)))
        return keys

    def _choose(self, at: int) -> None:
        self.at = at
        if (row := self.row).choose:
            row.choose()
        elif row.page and self._open_page:
            self._open_page(row)
        elif row.cycle:
            row.cycle(1)


def _margins(row: Row) -> int:
    """Returns the columns that a row needs for its pointer, its arrows and its gaps."""
    return 7 if row.cycle else 5 if row.value or row.page else 3
