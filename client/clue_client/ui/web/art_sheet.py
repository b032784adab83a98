"""Joins the drawings in art/ into one SVG file, so that what a browser fetches tells nothing."""

import re
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple

from markupsafe import Markup

_DRAWING = re.compile(r'<svg\b[^>]*?\bviewBox="([^"]+)"[^>]*>(.*)</svg>', re.DOTALL)
_USE = Markup('<svg class="art" aria-hidden="true"><use href="#art-{}"/></svg>')
_MONOGRAM = Markup(
    '<svg class="art monogram" viewBox="0 0 20 20" aria-hidden="true" translate="no">'
    '<path d="M-90-90h200v200H-90z" fill="hsl({0.hue},42%,33%)"/>'
    '<text x="10" y="14">{0.letters}</text></svg>'
)


class Monogram(NamedTuple):
    """A letter or two on a colour, which stand for a card that has no drawing."""

    letters: str
    hue: int


Picture = str | Monogram  # a drawing goes by its file's name


@lru_cache(maxsize=1024)
def art(picture: Picture) -> Markup:
    """Returns the HTML that shows a picture. Screen readers skip it, so put its name beside it."""
    return (_MONOGRAM if isinstance(picture, Monogram) else _USE).format(picture)


def art_sheet() -> bytes:
    """Returns every drawing as a symbol: art/rope.svg is shown by `<use href="#art-rope"/>`.

    A drawing's background runs past its view box, and so fills a frame of any shape.
    """
    symbols = []
    for file in sorted((files("clue_client.ui.web") / "art").iterdir(), key=lambda one: one.name):
        if file.name.endswith(".svg"):
            [(box, shapes)] = _DRAWING.findall(file.read_text("utf-8"))
            name = file.name.removesuffix(".svg")
            opening = f'<symbol id="art-{name}" viewBox="{box}" overflow="visible">'
            symbols.append(f"{opening}{shapes}</symbol>")
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>'.encode()
