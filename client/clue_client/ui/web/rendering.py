"""Turns what a screen holds into HTML, with the templates. All text is escaped."""

import hashlib
from collections.abc import Hashable
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from clue_protocol.cards import KIND_OF, full_name, label

REGIONS = (
    *("players", "stage", "picker", "hand", "ask"),
    *("sheet", "story", "chat", "tabs", "dialog"),
)
STATIC_TYPES = {
    "noise.js": "text/javascript",
    "page.js": "text/javascript",
    "page.css": "text/css",
    "icon.svg": "image/svg+xml",
}

_templates = Environment(
    loader=PackageLoader("clue_client.ui.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(label=label, full_name=full_name, kind=KIND_OF.get)


class Part(NamedTuple):
    """A template and its values. They are plain data, so that equal parts give equal HTML."""

    template: str
    values: dict[str, object]

    def html(self) -> str:
        return _templates.get_template(f"{self.template}.html").render(self.values)


def part(template: str, /, **values: object) -> Part:
    return Part(template, values)


@lru_cache(maxsize=4096)
def fragment(template: str, /, **values: Hashable) -> Markup:
    """Renders something small that recurs, such as a room or a row of the sheet.

    The cache saves about a fifth of the CPU that a tap costs.
    """
    return Markup(Part(template, {**values}).html())


class Drawing(NamedTuple):
    """What a screen holds. A region that it leaves out is empty."""

    screen: str  # for the style sheet: "entry", "lobby", "game" or "game_over"
    title: str
    parts: dict[str, Part | None]
    effects: bool = True  # whether things may move
    keeps_the_rest: bool = False  # a region that is left out then stays as it was


class Page(NamedTuple):
    """A drawing, with the HTML of every region."""

    screen: str
    title: str
    regions: dict[str, str]
    effects: bool = True


class Renderer:
    """Renders one browser's drawings, and of each only the parts that have changed."""

    def __init__(self) -> None:
        self._parts: dict[str, Part | None] = {}
        self._html = dict.fromkeys(REGIONS, "")

    def render(self, drawing: Drawing) -> Page:
        for region in REGIONS:
            if drawing.keeps_the_rest and region not in drawing.parts:
                continue
            new = drawing.parts.get(region)
            if new != self._parts.get(region):
                self._html[region] = new.html() if new else ""
                self._parts[region] = new
        return Page(drawing.screen, drawing.title, dict(self._html), drawing.effects)


@cache
def static_file(name: str) -> bytes:
    return (files("clue_client.ui.web") / "static" / name).read_bytes()


@cache
def static_version() -> str:
    """Returns a hash of the static files, so that browsers can cache them and see an upgrade."""
    return hashlib.sha256(b"".join(map(static_file, STATIC_TYPES))).hexdigest()[:12]
