"""The rows of a form or a menu: things to choose, and values to change."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from clue_client.text.keywords import keyword

T = TypeVar("T")
ON_OFF = {False: keyword("off"), True: keyword("on")}


class Row(NamedTuple):
    """One line of a form: a label, with an action or a value."""

    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    cycle: Callable[[int], object] | None = None  # to the next value, or with -1 the one before
    about: str = ""
    name: str = ""  # for a front end to know it by, whatever its label
    page: "Callable[[], list[Row]] | None" = None  # choosing it opens these, under its label


def choice_row(
    label: str, now: T, values: Mapping[T, str], change: Callable[[T], object], about: str = ""
) -> Row:
    """Returns a row that cycles through its values."""
    order = list(values)

    def cycle(step: int) -> None:
        change(order[(order.index(now) + step) % len(order) if now in order else 0])

    return Row(label, None, values.get(now, str(now)), cycle, about)
