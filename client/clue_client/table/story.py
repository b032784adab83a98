"""Arranges the sentences of a game so far into paragraphs."""

from collections import deque
from dataclasses import dataclass

from clue_client.text.story import is_called_in, sentences, suggestion_in_brief, tell
from clue_client.text.tone import Tone
from clue_protocol.cards import Card
from clue_protocol.phrases import joined
from clue_protocol.view import View
from clue_protocol.wire import events as e
from clue_protocol.wire.messages import Message, Notice

_MOST_PARAGRAPHS = 5000  # far more than a real game has, whatever a server sends


@dataclass
class Paragraph:
    """One step of the story: a turn's footsteps, a suggestion and its answers, or other news."""

    text: str
    tone: Tone = ""
    number: int | None = None  # a suggestion's, as on the sheet
    brief: str | None = None  # the text where space is short: None for `text`, "" for nothing
    cards: tuple[Card, ...] = ()  # a suggestion's three, and then any that this seat saw shown


class Story:
    """The paragraphs of the current game, oldest first."""

    def __init__(self) -> None:
        self.paragraphs: deque[Paragraph] = deque(maxlen=_MOST_PARAGRAPHS)
        self._open = Paragraph("")  # the one that footsteps and answers are added to

    def in_brief(self) -> list[Paragraph]:
        """Returns the paragraphs shortened, and without the footsteps of earlier turns."""
        return [
            Paragraph(paragraph.brief or paragraph.text, paragraph.tone, paragraph.number)
            for paragraph in self.paragraphs
            if paragraph.brief != ""
        ]

    def add_news(self, text: str, tone: Tone = "dim") -> None:
        self.paragraphs.append(Paragraph(text, tone))

    def apply(self, message: Message, view: View) -> None:
        """Adds a message that the view has just applied."""
        text = joined(sentences(message, view))
        match message:
            case e.Started():
                self.paragraphs.clear()
                self.paragraphs += [Paragraph(line, "dim") for line in sentences(message, view)]
            case e.Turn():
                self._begin(Paragraph(text, "dim"))
            case e.Suggested():
                self._begin(Paragraph(tell(message, view), number=len(view.suggestions)))
            case e.ClueDrawn():
                self._begin(Paragraph(text, "accent"))
            case e.Accused() | e.Envelope() | e.Ended() | e.Abandoned() | e.HandedOver():
                self.add_news(text, "strong")
            case e.Moved(piece, _, "suggestion") if is_called_in(view, piece):
                self.add_news(text)
            case e.Peeked(card=card) if card:
                self.add_news(text, "")
            case Notice():
                self.add_news(text, "bad")
            case e.Hand():
                return  # it has a pane of its own
            case _ if isinstance(message, e.Event):
                self._open.text = joined([self._open.text, text])
                if self._open.tone == "dim":
                    self._open.brief = text
        if self._open.number and self._open.number == len(view.suggestions):
            asked = view.suggestions[-1]
            self._open.brief = suggestion_in_brief(view, asked)
            self._open.cards = (*asked.cards, *(card for _, card in asked.shows if card))

    def _begin(self, paragraph: Paragraph) -> None:
        if self._open.tone == "dim":  # footsteps matter only until something follows them
            self._open.brief = ""
        self.paragraphs.append(paragraph)
        self._open = paragraph
