"""Joins the drawings in art/ into one SVG file, so that what a browser fetches tells nothing."""

import re
from functools import cache
from importlib.resources import files

from markupsafe import Markup

_DRAWING = re.compile(r'<svg\b[^>]*?\bviewBox="([^"]+)"[^>]*>(.*)</svg>', re.DOTALL)


@cache
def art(name: str) -> Markup:
    """Returns the HTML that shows a drawing. Screen readers skip it, so put its name beside it."""
    return Markup('<svg class="art" aria-hidden="true"><use href="#art-{}"/></svg>').format(name)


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
