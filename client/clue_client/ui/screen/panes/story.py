"""The story so far, drawn."""

from clue_client.table.story import Paragraph, Story
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.dialogs import Reader
from clue_client.ui.screen.widgets.display import Display
from clue_client.ui.screen.widgets.scroll import Scroll
from clue_client.ui.screen.widgets.spans import Line, wrapped

MARGIN = 3


class StoryPane:
    """The story in brief, and how far it is scrolled."""

    def __init__(self, story: Story) -> None:
        self.story, self.scroll = story, Scroll(follows=True)

    def draw(self, canvas: Canvas, aside: str = "t for all") -> None:
        rows = wrapped(map(paragraph_line, self.story.in_brief()), canvas.width, MARGIN)
        self.scroll.draw(canvas.heading("Story", aside), rows)


def whole_story(display: Display, story: Story) -> Reader:
    reader = Reader(display, "The story so far", map(paragraph_line, story.paragraphs))
    reader.scroll, reader.indent = Scroll(follows=True), MARGIN
    return reader


def paragraph_line(paragraph: Paragraph) -> Line:
    return ("heading", f"{paragraph.number or '':>2} "), (paragraph.tone, paragraph.text)
