"""Joins the two UTF-16 halves in which a Windows console sends an emoji."""

import re

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

_FIRST_HALF = re.compile("[\ud800-\udbff]")


def join_surrogates(keyboard: Input) -> None:
    """Makes this input give whole characters, even if their halves are read apart."""
    read_keys, first_half = keyboard.read_keys, ""

    def read_whole_keys() -> list[KeyPress]:
        nonlocal first_half
        whole = []
        for press in read_keys():
            if isinstance(press.key, Keys):  # a paste has its text in `data`
                whole.append(KeyPress(press.key, _joined(press.data)))
            elif _FIRST_HALF.fullmatch(press.key):
                first_half = press.key
            else:
                whole += map(KeyPress, _joined(first_half + press.key))
                first_half = ""
        return whole

    keyboard.read_keys = read_whole_keys  # type: ignore[method-assign]


def _joined(text: str) -> str:
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
