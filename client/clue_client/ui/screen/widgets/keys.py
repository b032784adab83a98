"""Keys and what they do, and the bar on the last line that lists them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.spans import width

Act = Callable[[], object]
_LABELS = {"escape": "Esc", "backspace": "Bksp", "pageup": "PgUp"}
# On a keyboard that types no Latin letters, a shortcut goes by its key's place.
_LAYOUTS = {
    "йцукенгшщзфывапролдячсмить": "qwertyuiopasdfghjklzxcvbnm",  # Russian
    "іў": "so",  # where Ukrainian and Belarusian differ
    "ςερτυθιοπασδφγηξκλζχψωβνμ": "wertyuiopasdfghjklzxcvbnm",  # Greek
}
_LATIN = {key: latin for row in _LAYOUTS.items() for key, latin in zip(*row, strict=True)}


class Key(NamedTuple):
    """A key binding with its label. One list both handles the keyboard and fills the key bar."""

    names: str  # any of these, parted by spaces
    does: str  # empty for a key that the last line does not list
    act: Act
    label: str = ""

    @property
    def shown(self) -> str:
        name = self.names.split()[0]
        return self.label or _LABELS.get(name) or (name.title() if len(name) > 1 else name)


def shortcut_name(key: str) -> str:
    """Returns the name that the same key has on a US keyboard, in lower case."""
    return _LATIN.get(key.lower(), key.lower())


def arrows(does: str, move: Callable[[int, int], object]) -> list[Key]:
    """Returns the four arrow keys. `move` is given rows down and columns right."""
    return [
        Key("up", does, partial(move, -1, 0), "Arrows"),
        Key("down", "", partial(move, 1, 0)),
        Key("left", "", partial(move, 0, -1)),
        Key("right", "", partial(move, 0, 1)),
    ]


def draw_key_bar(canvas: Canvas, keys: Iterable[Key]) -> None:
    """Draws as many keys as fit, each as a button. The last is never dropped."""
    canvas.fill("bar")
    words = canvas.translate
    listed = [it._replace(does=words(it.does), label=words(it.shown)) for it in keys if it.does]
    gap = 3 if canvas.width >= 110 else 2
    while len(listed) > 1 and sum(_width(key) + gap for key in listed) - gap >= canvas.width:
        del listed[-2]
    x = 1
    for key in listed:
        canvas.part(x, 0, _width(key)).on_click(key.act)
        x = canvas.write(x, 0, (("key", key.shown), ("", f" {key.does}")), "bar") + gap


def _width(key: Key) -> int:
    return width(f"{key.shown} {key.does}")
