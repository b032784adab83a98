"""Naming a suspect, a weapon and a room: what to choose from, and what is chosen at first."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast

from clue_client.detective import Knowledge
from clue_client.table.model import TableModel
from clue_client.table.sheet.notepad import Notepad, sheet_at
from clue_client.text.story import crime
from clue_protocol.cards import ROOMS, SUSPECTS, WEAPONS, Card, Triple, the
from clue_protocol.phrases import msg, msg_in
from clue_protocol.text import listed
from clue_protocol.view import View

STAKES = msg("If it is right, you win. If it is wrong, you are out.")


class Picker(NamedTuple):
    """Three lists of cards, and the card to begin on in each. `LiveSheet.gist` describes a card.

    Unless `is_filled_in`, that card is only a place for a cursor, and has not been chosen.
    """

    verb: Literal["suggest", "accuse"]
    columns: tuple[Sequence[Card], ...]
    default: Triple
    is_filled_in: bool = True

    @property
    def title(self) -> str:
        return msg("Accuse") if self.verb == "accuse" else msg("Suggest")

    @property
    def caption(self) -> str:
        """Returns the caption of the key that ends the picking."""
        return msg_in("key", "accuse") if self.verb == "accuse" else msg_in("key", "suggest")

    def sentence(self, cards: Triple) -> str:
        if self.verb == "accuse":
            return msg("Accuse {crime}", crime=crime(cards))
        return msg("Suggest {crime}", crime=crime(cards))

    def question(self, cards: Triple) -> str:
        if self.verb == "accuse":
            return msg("Accuse {crime}?", crime=crime(cards))
        return msg("Suggest {crime}?", crime=crime(cards))


def suggestion_picker(model: TableModel) -> Picker:
    columns: tuple[Sequence[Card], ...] = SUSPECTS, WEAPONS, model.may.suggest
    sheet = model.sheet
    default = tuple(
        _worth_asking(model, column) if sheet.concludes else min(column, key=sheet.crossed_off)
        for column in columns
    )
    return Picker("suggest", columns, cast(Triple, default), is_filled_in=sheet.concludes)


def accusation_picker(model: TableModel, cards: Triple | None = None) -> Picker:
    """Returns a picker set to `cards`, or else to the cards that the person most suspects."""
    columns: tuple[Sequence[Card], ...] = SUSPECTS, WEAPONS, ROOMS
    likeliest = tuple(_worth_accusing(model, column) for column in columns)
    return Picker("accuse", columns, cards or cast(Triple, likeliest))


def stakes(model: TableModel) -> str:
    if model.coach:
        return msg("This is practice, so if it is wrong you can try again.")
    return STAKES


def doubts(view: View, notepad: Notepad, cards: Triple) -> str:
    """Returns a warning if your own sheet rules an accusation out, or "". Slow: use a thread."""
    sheet = sheet_at(notepad.level, Knowledge.of(view))
    if notepad.level == "facts":
        seen = [card for card in cards if sheet.holder(card) not in (None, "envelope")]
        return msg("You have seen {cards}!", cards=listed(map(the, seen))) if seen else ""
    marked_out = {
        card
        for (card, holder), mark in notepad.marks.items()
        if mark == ("×" if holder == "envelope" else "✓")
    }
    plainly_out = {*view.hand, *view.face_up, *marked_out}
    out = [card for card in cards if card in plainly_out or sheet.holds(card, "envelope") is False]
    return msg("Your own sheet rules out {cards}!", cards=listed(map(the, out))) if out else ""


def _worth_accusing(model: TableModel, cards: Sequence[Card]) -> Card:
    sheet, yours = model.sheet, _your_suggestions(model.view)
    last = yours[-1] if yours else ()
    if model.coach:  # a puzzle's suggestions are not the person's own guesses
        return max(cards, key=lambda it: (sheet.holder(it) == "envelope", sheet.suspected(it)))

    if not sheet.concludes:  # only what the person has marked or said counts
        return max(
            cards,
            key=lambda it: (sheet.holder(it) == "envelope", not sheet.crossed_off(it), it in last),
        )

    def merit(card: Card) -> tuple[bool, bool, bool, float]:
        odds = sheet.deduced.odds(card, "envelope") or 0
        return sheet.suspected(card), sheet.holder(card) == "envelope", card in last, odds

    return max(cards, key=merit)


def _worth_asking(model: TableModel, cards: Sequence[Card]) -> Card:
    """Returns the card that may be in the envelope and that you have asked about least."""
    sheet = model.sheet
    asked = [card for triple in _your_suggestions(model.view) for card in triple]
    return min(cards, key=lambda card: (not sheet.suspected(card), asked.count(card)))


def _your_suggestions(view: View) -> list[Triple]:
    return [asked.cards for asked in view.suggestions if asked.seat == view.you]
