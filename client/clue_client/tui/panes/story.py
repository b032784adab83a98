"""The story so far and the chat, as paragraphs."""

from dataclasses import dataclass

from clue_client.text.story import sentences
from clue_client.tui.kit.canvas import Canvas
from clue_client.tui.kit.dialogs import Reader
from clue_client.tui.kit.scroll import Scroll
from clue_client.tui.kit.spans import Line, plain, wrapped
from clue_client.tui.kit.stage import Stage
from clue_protocol import events as e
from clue_protocol.messages import Chat, Message, Notice
from clue_protocol.view import View

_KEPT = 500  # lines of chat
_MARGIN = 3


@dataclass
class Paragraph:
    text: str
    style: str = ""
    number: int | None = None  # a suggestion's, as on the sheet
    passing: int | None = None  # footsteps matter only during this turn

    @property
    def line(self) -> Line:
        return ("heading", f"{self.number or '':>2} "), (self.style, self.text)


class Story:
    def __init__(self) -> None:
        self.scroll = Scroll(follows=True)
        self._paragraphs: list[Paragraph] = []
        self._open: Paragraph | None = None  # the one that answers and footsteps are added to
        self._turn = 0

    def note(self, text: str, style: str = "dim") -> None:
        self._paragraphs.append(Paragraph(text, style))

    def hear(self, message: Message, view: View) -> None:
        text, self._turn = " ".join(sentences(message, view)), view.turns
        match message:
            case e.Started():
                self._paragraphs, self._open = [], None
                for sentence in sentences(message, view):
                    self.note(sentence)
            case e.Turn():
                self._begin(Paragraph(text, "dim", passing=view.turns))
            case e.Suggested():
                number = len(view.suggestions)
                self._begin(Paragraph(text.removeprefix(f"{number}. "), number=number))
            case e.ClueDrawn():
                self._begin(Paragraph(text, "accent"))
            case e.Moved(piece, _, "suggestion"):
                if view.you is not None and piece == view.characters[view.you]:
                    self._paragraphs.append(Paragraph(text, "dim", passing=view.turns))
            case e.Accused() | e.Envelope() | e.Ended() | e.Abandoned() | e.HandedOver():
                self.note(text, "strong")
            case e.Peeked(card=card) if card:
                self.note(text, "")
            case Notice():
                self.note(text, "bad")
            case e.Hand():
                pass  # it has a pane of its own
            case _ if isinstance(message, e.Event) and self._open:
                self._open.text += f" {text}"

    def _begin(self, paragraph: Paragraph) -> None:
        self._paragraphs.append(paragraph)
        self._open = paragraph

    def lines(self, *, whole: bool = False) -> list[Line]:
        return [p.line for p in self._paragraphs if whole or p.passing in (None, self._turn)]

    def draw(self, canvas: Canvas) -> None:
        rows = wrapped(self.lines(), canvas.width, _MARGIN)
        self.scroll.draw(canvas.heading("Story", "t for all"), rows)


class Talk:
    def __init__(self) -> None:
        self.scroll = Scroll(follows=True)
        self.lines: list[Line] = []
        self.unread = 0
        self.to_team = False  # where your last line went, and so your next

    def hear(self, chat: Chat) -> None:
        channel = "" if chat.channel == "table" else f" (to the {chat.channel})"
        self._add((("strong", chat.name), ("accent", channel), ("", f": {chat.text}")))

    def note(self, text: str) -> None:
        self._add(plain(text, "dim"))

    def _add(self, line: Line) -> None:
        self.lines = [*self.lines[-_KEPT:], line]

    def draw(self, canvas: Canvas) -> None:
        self.draw_lines(canvas.heading("Chat", "c to write"))

    def draw_lines(self, canvas: Canvas) -> None:
        self.scroll.draw(canvas, wrapped(self.lines, canvas.width, 2))


def whole_story(stage: Stage, story: Story) -> Reader:
    reader = Reader(stage, "The story so far", story.lines(whole=True))
    reader.scroll, reader.indent = Scroll(follows=True), _MARGIN
    return reader
