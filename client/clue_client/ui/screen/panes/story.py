"""Draws the story so far, and the recap of what happened since your last turn."""

from clue_client.table.recap import Recap, RecapLine
from clue_client.table.story import Paragraph, Story
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.dialogs import Reader
from clue_client.ui.screen.widgets.display import Display
from clue_client.ui.screen.widgets.scroll import Scroll
from clue_client.ui.screen.widgets.spans import Line, plain
from clue_protocol.phrases import msg

MARGIN = 3
_FOR_ALL = msg("t for all")


class StoryPane:
    """The story in brief, and how far it is scrolled."""

    def __init__(self, story: Story) -> None:
        self.story, self.scroll = story, Scroll(follows=True)

    def draw(self, canvas: Canvas, aside: str = _FOR_ALL) -> None:
        rows = canvas.wrapped(map(paragraph_line, self.story.in_brief()), canvas.width, MARGIN)
        self.scroll.draw(canvas.heading(msg("Story"), aside), rows)


def whole_story(display: Display, story: Story) -> Reader:
    reader = Reader(display, msg("The story so far"), map(paragraph_line, story.paragraphs))
    reader.scroll, reader.indent = Scroll(follows=True), MARGIN
    return reader


def paragraph_line(paragraph: Paragraph) -> Line:
    return ("heading", f"{paragraph.number or '':>2} "), (paragraph.tone, paragraph.text)


def split_recap(recap: Recap) -> tuple[Recap, Recap]:
    """Splits a recap into its suggestions and all the rest, for a screen with two places."""
    asked = [line for line in recap.lines if line.number]
    other = [line for line in recap.lines if not line.number]
    return Recap(recap.title, asked, []), Recap(msg("News"), other, recap.learnt)


def recap_rows(canvas: Canvas, recap: Recap) -> list[Line]:
    news = canvas.wrapped((_recap_line(canvas, it) for it in recap.lines), canvas.width, MARGIN)
    return [*news, *canvas.wrapped([plain(text, "good") for text in recap.learnt], canvas.width, 1)]


def draw_recap(canvas: Canvas, recap: Recap) -> Canvas:
    """Draws the recap, or its end if it does not all fit. Returns what is left below it."""
    rows = recap_rows(canvas, recap)
    if not rows:
        return canvas
    cut_off = max(0, len(rows) + 1 - canvas.height)
    canvas.heading(recap.title, "t" if cut_off else "").lines(rows[cut_off:])
    return canvas.below(len(rows) + 1)


def _recap_line(canvas: Canvas, line: RecapLine) -> Line:
    """Returns a line of the recap, with the player's name in their colour wherever it stands."""
    number = ("heading", f"{line.number or '':>2} ")
    if not line.name:
        return number, (line.tone, line.text)
    before, name, after = canvas.translate(line.text).partition(canvas.translate(line.name))
    return number, (line.tone, before), (line.character, name), (line.tone, after)
