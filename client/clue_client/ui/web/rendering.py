"""Turns what a screen holds into HTML, with the templates. All text is escaped."""

import hashlib
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import repeat
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape

from clue_client.text.catalogues import ENGLISH
from clue_client.text.names import short_names
from clue_client.text.translator import translator_for
from clue_client.ui.web.art_sheet import art, art_sheet
from clue_client.ui.web.names import as_name, with_names_marked
from clue_protocol.cards import full_name, label
from clue_protocol.phrases import Phrase, joined, msg, msg_in, plural

REGIONS = (
    *("players", "stage", "picker", "hand", "ask"),
    *("sheet", "story", "chat", "tabs", "dialog"),
)
# The text of the document itself, mostly by its element's id. It is sent again when it changes.
SHELL_TEXTS = {
    "offline": msg("The connection was lost. Trying to get it back; your seat is safe."),
    "cover": msg("Hidden. Tap to look."),
    "cover_when_asked": msg("You are needed. Tap to look."),
    "needed": msg("You are needed at the table."),
    "how-to-leave": msg("To leave the table, open the menu."),
    "paste-link": msg("Paste it here to get back to your seat"),
    "use-link": msg("Back to my seat"),
    "stage": msg("The table"),
    "picker": msg("The cards to name"),
    "hand": msg("Your hand"),
    "ask": msg("What is asked of you"),
    "sheet": msg("Your sheet"),
    "story": msg("The story"),
    "chat": msg("Chat"),
    "tabs": msg("Panes"),
}
NOTES_SHELL_TEXTS = SHELL_TEXTS | {
    "offline": msg("The connection was lost. Trying to get it back; your notes are safe."),
    "how-to-leave": msg("Your notes are kept. You can close this page."),
    "paste-link": msg("Paste it here to get back to your notes"),
    "use-link": msg("Back to my notes"),
    "stage": msg("Notes"),
}
# These are joined, in this order, and served as page.js. They share one scope.
_SCRIPTS = (
    "storage.js",
    "noise.js",
    "inflate.js",
    "changes.js",
    "patching.js",
    "updates.js",
    "effects.js",
    "chat.js",
    "covers.js",
    "late_taps.js",
    "taps.js",
    "back.js",
    "awake.js",
    "calling.js",
    "moving.js",
    "connection.js",
)
STATIC_TYPES = {
    "page.js": "text/javascript",
    "browser_check.js": "text/javascript",
    "service_worker.js": "text/javascript",
    "page.css": "text/css",
    "board.css": "text/css",
    "cards.css": "text/css",
    "sheet.css": "text/css",
    "big_screen.css": "text/css",
    "notes.css": "text/css",
    "device.css": "text/css",
    "silence.mp4": "video/mp4",
    "art.svg": "image/svg+xml",
    "icon.svg": "image/svg+xml",
}


class Fragment(NamedTuple):
    """Something small that recurs, such as a room or a row of the sheet, for a template to show."""

    template: str
    values: tuple[tuple[str, Hashable], ...]


def fragment(template: str, /, **values: Hashable) -> Fragment:
    return Fragment(template, tuple(values.items()))


class Lines(NamedTuple):
    """Many small things, each of which a template shows on a line of its own, as `item`."""

    template: str
    items: tuple[Hashable, ...]


def lines_of(template: str, items: Iterable[Hashable]) -> Lines:
    return Lines(template, tuple(items))


@lru_cache(maxsize=4096)
def _fragment_html(fragment: Fragment, language: str) -> Markup:
    return Markup(Part(fragment.template, dict(fragment.values)).html(language))


@lru_cache(maxsize=8192)
def _line_html(template: str, item: Hashable, language: str) -> str:
    return part(template, item=item).html(language)


@cache
def _templates(language: str) -> Environment:
    """Returns the templates for one language. They translate every phrase that they show."""
    translate = translator_for(language)

    def shown(value: object) -> object:
        if isinstance(value, Fragment):
            return _fragment_html(value, language)
        if isinstance(value, Lines):
            lines = map(_line_html, repeat(value.template), value.items, repeat(language))
            return Markup("\n".join(lines))
        return Markup(translate.escaped(value, escape)) if isinstance(value, Phrase) else value

    templates = Environment(
        loader=PackageLoader("clue_client.ui.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=shown,
    )
    templates.filters.update(label=label, full_name=full_name, art=art, short_names=short_names)
    templates.filters.update(person=lambda name: as_name(translate(name)), translated=translate)
    templates.filters.update(names=with_names_marked)
    templates.globals.update(msg=msg, msg_in=msg_in, plural=plural, joined=joined)
    templates.globals.update(language=language, shell_texts=SHELL_TEXTS)
    return templates


@cache
def _template(name: str, language: str) -> Template:
    template = _templates(language).get_template(f"{name}.html")
    template.globals = dict(template.globals)  # each rendering copies them, slowly from a ChainMap
    return template


class Part(NamedTuple):
    """A template and its values. They are plain data, so that equal parts give equal HTML."""

    template: str
    values: dict[str, object]

    def html(self, language: str = ENGLISH) -> str:
        return _template(self.template, language).render(self.values)


def part(template: str, /, **values: object) -> Part:
    return Part(template, values)


# By template and language. The pages of a table are drawn one after another, and are much alike.
_recent_parts: defaultdict[tuple[str, str], deque[tuple[Part, str]]] = defaultdict(
    lambda: deque(maxlen=8)
)


def _shared_html(new: Part, language: str) -> str:
    """Renders a part, unless an equal one was lately rendered for any page."""
    recent = _recent_parts[new.template, language]
    for old, html in recent:
        if old == new:
            return html
    recent.appendleft((new, html := new.html(language)))
    return html


class Drawing(NamedTuple):
    """What a screen holds. A region that it leaves out is empty."""

    screen: str  # for the style sheet: "entry", "lobby", "game", "game_over", "big", or of notes
    title: str
    parts: dict[str, Part | None]
    effects: bool = True  # whether things may move
    keeps_the_rest: bool = False  # a region that is left out then stays as it was
    events: int | None = None  # how many a game has had, while it is in play and so has secrets


class Page(NamedTuple):
    """A drawing, with the HTML of every region."""

    screen: str
    title: str
    regions: dict[str, str]
    effects: bool = True
    language: str = ""
    events: int | None = None


class Renderer:
    """Renders one browser's drawings, and of each only the parts that have changed."""

    def __init__(self) -> None:
        self._parts: dict[str, Part | None] = {}
        self._html = dict.fromkeys(REGIONS, "")
        self._language = ENGLISH

    def render(self, drawing: Drawing, language: str = ENGLISH) -> Page:
        is_new_language, self._language = language != self._language, language
        for region in REGIONS:
            if drawing.keeps_the_rest and region not in drawing.parts:
                continue
            new = drawing.parts.get(region)
            if is_new_language or new != self._parts.get(region):
                self._html[region] = _shared_html(new, language) if new else ""
                self._parts[region] = new
        title = translator_for(language)(drawing.title)
        regions = dict(self._html)
        return Page(drawing.screen, title, regions, drawing.effects, language, drawing.events)


@cache
def static_file(name: str) -> bytes:
    if name == "art.svg":
        return art_sheet()
    if name == "page.js":
        return b"\n".join(map(static_file, _SCRIPTS))
    return (files("clue_client.ui.web") / "static" / name).read_bytes()


@cache
def static_version() -> str:
    """Returns a hash of what a browser loads once, so that it can cache that and see an upgrade."""
    document = part("shell", version="").html().encode()
    return hashlib.sha256(b"".join([document, *map(static_file, STATIC_TYPES)])).hexdigest()[:12]
