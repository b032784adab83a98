"""The buttons and forms of a page. A browser can do only what the latest drawing offers it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from clue_client.table.rows import Row
from clue_client.ui.web.art_sheet import Picture

Act = Callable[[], object]  # it may return a coroutine
Submit = Callable[[Mapping[str, str]], object]

SEEN = "seen"  # the one key that a page sends by itself: the chat is in sight


class Button(NamedTuple):
    """A button to draw. Its `key` is what the page sends when it is pressed."""

    label: str
    key: str
    style: str = ""  # CSS classes; "next" is the natural next step
    note: str = ""
    pressed: bool | None = None  # for one of several choices
    picture: Picture | None = None

    def picturing(self, picture: Picture | None) -> "Button":
        return self._replace(picture=picture)


class FormRow(NamedTuple):
    """A `Row` of the table model, with keys in place of its functions."""

    label: str
    value: str
    about: str
    choose: str
    previous: str
    next: str
    page: "tuple[FormRow, ...]"


class Actions:
    """What each key of one drawing does."""

    def __init__(self) -> None:
        self._submits: dict[str, Submit] = {}
        self._put_off: list[Callable[[], None]] = []

    def add_on_demand(self, add_keys: Callable[[], None]) -> None:
        """Puts off adding many keys until a tap may need them, which is seldom."""
        self._put_off.append(add_keys)

    def clear(self) -> None:
        """Forgets every key, so that an old drawing is freed at once.

        The keys' functions refer back to this object, and a server seldom collects such cycles.
        """
        self._submits.clear()
        self._put_off.clear()

    def find(self, key: str) -> Submit | None:
        while self._put_off and key not in self._submits:
            self._put_off.pop()()
        return self._submits.get(key)

    def form(self, key: str, submit: Submit) -> str:
        self._submits[key] = submit
        return key

    def key(self, key: str, act: Act) -> str:
        return self.form(key, lambda _: act())

    def button(
        self,
        label: str,
        key: str,
        act: Act,
        style: str = "",
        note: str = "",
        pressed: bool | None = None,
    ) -> Button:
        return Button(label, self.key(key, act), style, note, pressed)

    def row(self, row: Row, group: str) -> FormRow:
        key, choose, previous, following = f"{group}:{row.name or row.label}", "", "", ""
        if row.choose:
            choose = self.key(key, row.choose)
        if row.cycle:
            previous = self.key(f"{key}:previous", partial(row.cycle, -1))
            following = self.key(f"{key}:next", partial(row.cycle, 1))
        page = tuple(self.row(inner, key) for inner in row.page()) if row.page else ()
        return FormRow(row.label, row.value, row.about, choose, previous, following, page)
