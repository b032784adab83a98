"""Keys and what they do, and the bar on the last line that lists them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.spans import cut, width
from clue_protocol.phrases import Translate, msg_in
from clue_protocol.spelling import plain

Act = Callable[[], object]
ARROWS, ANY_KEY = msg_in("keyboard", "Arrows"), msg_in("keyboard", "Any key")
_LABELS = {
    "enter": msg_in("keyboard", "Enter"),
    "space": msg_in("keyboard", "Space"),
    "tab": msg_in("keyboard", "Tab"),
    "escape": msg_in("keyboard", "Esc"),
    "backspace": msg_in("keyboard", "Bksp"),
    "home": msg_in("keyboard", "Home"),
    "end": msg_in("keyboard", "End"),
    "c-c": msg_in("keyboard", "Ctrl-C"),
}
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
        return self.label or key_label(self.names.split()[0])


def key_label(name: str) -> str:
    """Returns what is printed on a key."""
    return _LABELS.get(name, name)


def yes_and_no(translate: Translate) -> tuple[str, str]:
    """Returns the names of the keys for a yes and for a no: the language's own, then English's."""
    yes, no = (plain(translate(it))[0] for it in (msg_in("typed", "yes"), msg_in("typed", "no")))
    return f"{yes} y", f"{no} n"


def shortcut_name(key: str) -> str:
    """Returns the name that the same key has on a US keyboard, in lower case."""
    return _LATIN.get(key.lower(), key.lower())


def arrows(does: str, move: Callable[[int, int], object]) -> list[Key]:
    """Returns the four arrow keys. `move` is given rows down and columns right."""
    return [
        Key("up", does, partial(move, -1, 0), ARROWS),
        Key("down", "", partial(move, 1, 0)),
        Key("left", "", partial(move, 0, -1)),
        Key("right", "", partial(move, 0, 1)),
    ]


def draw_key_bar(canvas: Canvas, keys: Iterable[Key]) -> None:
    """Draws as many keys as fit in English, each as a button. The last is never dropped.

    Every language lists those same keys. A longer one gives up the gaps, and then word endings.
    """
    canvas.fill("bar")
    listed, gap = [key for key in keys if key.does], 3 if canvas.width >= 110 else 2

    def overflows() -> bool:
        return sum(_width(key) + gap for key in listed) - gap >= canvas.width

    while len(listed) > 1 and overflows():
        del listed[-2]
    words = canvas.translate
    listed = [key._replace(does=words(key.does), label=words(key.shown)) for key in listed]
    while gap > 1 and overflows():
        gap -= 1
    longest = max((width(key.does) for key in listed), default=0)
    while longest > 1 and overflows():
        longest -= 1
        listed = [key._replace(does=cut(key.does, longest)) for key in listed]
    x = 1
    for key in listed:
        canvas.part(x, 0, _width(key)).on_click(key.act)
        x = canvas.write(x, 0, (("key", key.shown), ("", f" {key.does}")), "bar") + gap


def _width(key: Key) -> int:
    return width(f"{key.shown} {key.does}")
