"""The dialogs for naming a suspect, a weapon and a room: to suggest, or to accuse."""

import asyncio
from functools import partial
from typing import cast

from clue_client.table.pickers import Picker, accusation_picker, doubts, stakes, suggestion_picker
from clue_client.table.sheet.cells import HEADINGS
from clue_client.table.sheet.live import LiveSheet
from clue_client.ui.screen.table_ui import TableUI
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.dialogs import Confirm, if_yes
from clue_client.ui.screen.widgets.display import Dialog
from clue_client.ui.screen.widgets.keys import Key
from clue_client.ui.screen.widgets.scroll import first_visible
from clue_client.ui.screen.widgets.spans import BLANK, cut, plain, width
from clue_protocol import spelling
from clue_protocol.cards import KINDS, Card, Triple, label
from clue_protocol.phrases import Translate, joined, msg, msg_in
from clue_protocol.wire.intents import Accuse, Suggest

_HEADINGS = tuple(HEADINGS.values())
_WIDTH, _GAP = 73, 2  # of the three lists together, and between two of them


class CardPicker(Dialog):
    """Three lists of cards side by side, with what is known of each."""

    style = "accent"

    def __init__(self, ui: TableUI, picker: Picker) -> None:
        super().__init__(ui.display)
        self.ui, self.picker, self._prompt = ui, picker, ui.model.prompt
        self._columns, self._named = picker.columns, list[Card](picker.default)
        self._column = 0
        self._last = 2 if len(picker.columns[2]) > 1 else 1  # the cursor skips a room that is fixed
        self._typed = ""  # the first letters of the card under the cursor

    @property
    def cards(self) -> Triple:
        return cast(Triple, tuple(self._named))

    def finish(self) -> None:
        raise NotImplementedError

    def still_applies(self) -> bool:
        return self.ui.model.prompt is self._prompt

    def draw(self, canvas: Canvas) -> None:
        sheet = self.ui.model.sheet
        columns, rows = self.widest(canvas, _WIDTH), max(map(len, self._columns))
        sentence = plain(self.picker.sentence(self.cards), "strong")
        foot = canvas.wrapped([BLANK, sentence, plain(sheet.about_gists, "dim")], columns)
        inside = self.box(canvas, self.picker.title, columns, rows + 1 + len(foot), self.style)
        lists = inside.above(inside.height - len(foot))
        inside.below(lists.height).lines(foot)
        inside.row(lists.height + 1).on_click(self.finish)
        if columns < _WIDTH:  # one list at a time
            self._draw_column(lists, self._column, sheet)
            return
        widths = list_widths(canvas.translate)
        for at, size in enumerate(widths):
            self._draw_column(lists.part(sum(widths[:at]) + at * _GAP, 0, size), at, sheet)

    def _draw_column(self, canvas: Canvas, at: int, sheet: LiveSheet) -> None:
        cards, canvas = self._columns[at], canvas.heading(_HEADINGS[at])
        first = first_visible(cards.index(self._named[at]), len(cards), canvas.height)
        for y, card in enumerate(cards[first:]):
            row, named, (tone, gist) = canvas.row(y), card == self._named[at], sheet.gist(card)
            style = ("chosen" if at == self._column else "telling strong") if named else ""
            row.fill(style)
            mark = " " if not named else "►" if at == self._column else "•"
            x = row.put(
                0, 0, joined([mark, label(card)]), style or ("dim" if tone == "dim" else "")
            )
            row.right(0, cut(canvas.translate(gist), row.width - x - 1), style or tone)
            row.on_click(partial(self._name, at, card))

    def keys(self) -> list[Key]:
        last, letters = self._column == self._last, self._letters()
        shared = self.display.screen.shared_keys()
        crossing = "" if self.ui.model.sheet.concludes else msg("cross off")
        return [
            *(Key(letter, "", partial(self._jump, letter)) for letter in sorted(letters)),
            Key(
                "enter",
                self.picker.caption if last else msg_in("key", "next"),
                self.finish if last else self._next,
            ),
            Key("up k", msg_in("key", "card"), partial(self._step, -1), "↑↓ a-z"),
            Key("down j", "", partial(self._step, 1)),
            Key("right tab", msg_in("key", "list"), self._next, "←→"),
            Key("left s-tab", "", partial(self._next, -1)),
            Key("space", crossing, self._cross_off),
            Key("escape", msg_in("key", "back"), self.close),
            *(key for key in shared if key.names not in letters),
        ]

    def _cross_off(self) -> None:
        """Marks the card under the cursor as not in the envelope, or rubs that mark out."""
        notepad, card = self.ui.model.notepad, self._named[self._column]
        notepad.mark(card, "envelope", "" if notepad.marks.get((card, "envelope")) == "×" else "×")

    def _spellings(self) -> list[dict[Card, str]]:
        """Returns this list as it may be spelt: translated, with no accents, and in English."""
        names = {card: label(card) for card in self._columns[self._column]}
        ways = (self.display.translate, lambda it: spelling.plain(self.display.translate(it)), str)
        return [
            {card: way(name).lower().replace(" ", "") for card, name in names.items()}
            for way in ways
        ]

    def _spelt(self, start: str) -> list[Card]:
        """Returns the cards whose names begin so, in the first spelling that has any."""
        found = ([card for card in way if way[card].startswith(start)] for way in self._spellings())
        return next(filter(None, found), [])

    def _letters(self) -> set[str]:
        """Returns the letters that begin a card in this list, or continue the typed name."""
        names, typed = [name for way in self._spellings() for name in way.values()], self._typed
        going_on = {name[len(typed) :][:1] for name in names if name.startswith(typed)}
        return ({name[0] for name in names} | going_on) - {""}

    def _jump(self, letter: str) -> None:
        """Moves to the card being spelt, or else to the next that begins with the letter."""
        cards, typed = self._columns[self._column], self._typed + letter
        start = cards.index(self._named[self._column])
        if not self._typed or not self._spelt(typed):
            typed, start = letter, start + 1
        onward, spelt = (*cards[start:], *cards[:start]), self._spelt(typed)
        self._name(self._column, next(card for card in onward if card in spelt))
        self._typed = typed

    def _name(self, column: int, card: Card) -> None:
        self._typed = ""
        self._column, self._named[column] = min(column, self._last), card

    def _step(self, step: int) -> None:
        cards, named = self._columns[self._column], self._named[self._column]
        self._name(self._column, cards[(cards.index(named) + step) % len(cards)])

    def _next(self, step: int = 1) -> None:
        self._column, self._typed = (self._column + step) % (self._last + 1), ""


def list_widths(translate: Translate) -> list[int]:
    """Returns the width of each list, so that each has the same room beside its longest card."""
    names = [max(width(translate(label(it))) for it in cards) for cards in KINDS.values()]
    spare = _WIDTH - 2 * _GAP - sum(names)
    return [name + (spare + at) // len(names) for at, name in enumerate(names)]


class SuggestDialog(CardPicker):
    """Picks the cards of a suggestion, and sends it."""

    def __init__(self, ui: TableUI) -> None:
        super().__init__(ui, suggestion_picker(ui.model))

    def finish(self) -> None:
        self.ui.model.send(Suggest(*self.cards))


class AccuseDialog(CardPicker):
    """Picks the cards of an accusation, and asks for confirmation."""

    style = "bad"

    def __init__(self, ui: TableUI, cards: Triple | None = None) -> None:
        super().__init__(ui, accusation_picker(ui.model, cards))
        self._checking: asyncio.Task[None] | None = None

    def finish(self) -> None:
        if not self._checking or self._checking.done():
            self._checking = self.display.spawn(self._confirm(self.cards))

    async def _confirm(self, cards: Triple) -> None:
        model = self.ui.model
        warning = await asyncio.to_thread(doubts, model.view, model.notepad, cards)
        if self.display.top is self:
            self.display.open(ConfirmAccusation(self, cards, warning))


class ConfirmAccusation(Confirm):
    """Asks for a plain yes before an accusation is sent."""

    style = "bad"

    def __init__(self, accusing: AccuseDialog, cards: Triple, warning: str) -> None:
        lines = [
            *([plain(warning, "bad"), BLANK] if warning else []),
            plain(accusing.picker.question(cards), "strong"),
            plain(stakes(accusing.ui.model)),
        ]
        answered = if_yes(partial(accusing.ui.model.send, Accuse(*cards)))
        super().__init__(accusing.display, msg("Are you sure?"), lines, answered)
        self._accusing = accusing

    def still_applies(self) -> bool:
        return self._accusing.still_applies()
