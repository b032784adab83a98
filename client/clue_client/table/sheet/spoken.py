"""The sheet in sentences, for someone who listens to it."""

from collections.abc import Iterable, Iterator

from clue_client.detective import Holder, percent
from clue_client.table.sheet.cells import holder_name, place
from clue_client.table.sheet.live import LiveSheet
from clue_protocol.cards import CARDS, KINDS, Card, Kind, label, the
from clue_protocol.phrases import msg
from clue_protocol.text import counted, listed
from clue_protocol.view import View

_MARKS = {"✓": "yes", "×": "no", "?": "maybe"}


def mark_in_words(view: View, card: Card, holder: Holder, mark: str) -> str:
    return f"{label(card)} {place(view, holder)}: {_MARKS.get(mark, mark or 'rubbed out')}."


class SpokenSheet:
    """Each part of a sheet, in as few words as say what is known."""

    def __init__(self, view: View, sheet: LiveSheet) -> None:
        self._view, self._sheet, self._deduced = view, sheet, sheet.deduced

    def whole(self) -> Iterator[str]:
        """Yields what may be in the envelope, what the others hold, and your own marks."""
        yield from map(self.kind, KINDS)
        for holder in self._deduced.holders:
            if holder not in (self._view.you, "envelope") and (known := [*self._holdings(holder)]):
                yield " ".join(known)
        yield from self._own_marks(self._sheet.marks)

    def progress(self) -> str:
        counts = (counted(len(self._possible(kind)), kind) for kind in KINDS)
        return f"Still possible: {listed(counts)}."

    def kind(self, kind: Kind) -> str:
        cards = self._possible(kind)
        if not cards:
            return f"Your marks rule out every {kind}."
        if len(cards) == 1 and self._sheet.concludes:
            return f"The {kind} is {the(cards[0])}."
        named = ", ".join(f"{label(card)}{self._odds(card, 'envelope')}" for card in cards)
        return f"{kind.title()}s still possible: {named}."

    def column(self, holder: Holder) -> Iterator[str]:
        """Yields all that is known of one holder."""
        sheet, name = self._sheet, holder_name(self._view, holder)
        lines = [*self._holdings(holder)]
        # A card that is known to be elsewhere goes without saying.
        unplaced = (card for card in CARDS if sheet.holder(card) is None)
        lacks = [card for card in unplaced if self._deduced.holds(card, holder) is False]
        if lacks and holder != self._view.you:
            lines.append(f"{name} cannot have {listed(map(the, lacks), 'or')}.")
        if seen := [card for card, seats in self._view.has_seen.items() if holder in seats]:
            lines.append(f"Of your cards, {name} has seen {listed(map(the, seen))}.")
        lines += self._own_marks(cell for cell in sheet.marks if cell[1] == holder)
        yield from lines or [f"Nothing is known of what is {place(self._view, holder)}."]

    def row(self, card: Card) -> Iterator[str]:
        """Yields where one card is, or may be."""
        view, deduced = self._view, self._deduced
        if (holder := self._sheet.holder(card)) is not None:
            yield f"{label(card)} is {place(view, holder)}."
        elif not self._sheet.concludes:
            yield msg("You have not seen {card}.", card=the(card))
            for other in deduced.holders:
                if other != view.you and deduced.holds(card, other) is False:
                    yield msg("{name} does not have it.", name=holder_name(view, other))
        else:
            places = (
                f"{place(view, other)}{self._odds(card, other)}"
                for other in deduced.holders
                if deduced.holds(card, other) is None and other != view.you
            )
            yield f"{label(card)} may be {listed(places, 'or')}."
        yield from self._own_marks(cell for cell in self._sheet.marks if cell[0] == card)

    def _possible(self, kind: Kind) -> list[Card]:
        cards = [card for card in KINDS[kind] if self._sheet.suspected(card)]
        return [card for card in cards if self._sheet.holder(card) == "envelope"] or cards

    def _odds(self, card: Card, holder: Holder) -> str:
        odds = self._deduced.odds(card, holder)
        return "" if odds is None else f" {percent(odds)}"

    def _holdings(self, holder: Holder) -> Iterator[str]:
        """Yields a holder's ticks, and each of its answers that no tick explains yet."""
        deduced, name = self._deduced, holder_name(self._view, holder)
        if held := [card for card in CARDS if self._sheet.holder(card) == holder]:
            if isinstance(holder, int):
                verb = "have" if holder == self._view.you else "has"
                yield f"{name} {verb} {listed(map(the, held))}."
            else:
                yield f"{place(self._view, holder).capitalize()}: {listed(map(the, held))}."
        answers: dict[int, list[Card]] = {}
        for card in CARDS:
            # To leave a card out of an answer would be to draw a conclusion.
            if deduced.holds(card, holder) is None or not self._sheet.concludes:
                for number in deduced.numbers(card, holder):
                    answers.setdefault(number, []).append(card)
        for cards in dict.fromkeys(tuple(answers[number]) for number in sorted(answers)):
            yield f"{name} has one of {listed(map(label, cards), 'or')}."

    def _own_marks(self, cells: Iterable[tuple[Card, Holder]]) -> Iterator[str]:
        marks = [mark_in_words(self._view, *cell, self._sheet.marks[cell]) for cell in cells]
        if marks:
            yield f"Your marks: {' '.join(marks)}"
