"""The sheet in sentences, for someone who listens to it."""

from collections.abc import Iterable, Iterator

from clue_client.detective import Holder, percent
from clue_client.table.sheet.cells import cell_name, place, row_name
from clue_client.table.sheet.live import LiveSheet
from clue_client.text.story import shown_card, who
from clue_protocol.cards import CARDS, KINDS, Card, Kind, label, the
from clue_protocol.phrases import joined, msg, msg_in, plural
from clue_protocol.text import listed
from clue_protocol.view import View

_MARKS = {
    "✓": msg_in("mark", "yes"),
    "×": msg_in("mark", "no"),
    "?": msg_in("mark", "maybe"),
    "": msg_in("mark", "rubbed out"),
}
_ALL_RULED_OUT = {
    "suspect": msg("Your marks rule out every suspect."),
    "weapon": msg("Your marks rule out every weapon."),
    "room": msg("Your marks rule out every room."),
}


def mark_in_words(view: View, card: Card, holder: Holder, mark: str) -> str:
    return msg("{cell}: {mark}.", cell=cell_name(view, card, holder), mark=_MARKS.get(mark, mark))


def has_cards(view: View, seat: int, cards: str) -> str:
    """Says that a player holds the listed cards."""
    if seat == view.you:
        return msg("You have {cards}.", cards=cards)
    return msg("{name} {name:has|many=have} {cards}.", name=who(view, seat), cards=cards)


def _is_answer(kind: Kind, card: str) -> str:
    match kind:
        case "suspect":
            return msg("The suspect is {card}.", card=card)
        case "weapon":
            return msg("The weapon is {card}.", card=card)
        case "room":
            return msg("The room is {card}.", card=card)


def _still_possible(kind: Kind, cards: str) -> str:
    match kind:
        case "suspect":
            return msg("Suspects still possible: {cards}.", cards=cards)
        case "weapon":
            return msg("Weapons still possible: {cards}.", cards=cards)
        case "room":
            return msg("Rooms still possible: {cards}.", cards=cards)


class SpokenSheet:
    """Each part of a sheet, in as few words as say what is known."""

    def __init__(self, view: View, sheet: LiveSheet) -> None:
        self._view, self._sheet, self._deduced = view, sheet, sheet.deduced

    def whole(self) -> Iterator[str]:
        """Yields what may be in the envelope, what the others hold, and your own marks."""
        yield from map(self.kind, KINDS)
        for holder in self._deduced.holders:
            if holder not in (self._view.you, "envelope") and (known := [*self._holdings(holder)]):
                yield joined(known)
        yield from self._own_marks(self._sheet.marks)

    def progress(self) -> str:
        suspects, weapons, rooms = (len(self._possible(kind)) for kind in KINDS)
        counts = [
            plural("{count} suspect", "{count} suspects", suspects),
            plural("{count} weapon", "{count} weapons", weapons),
            plural("{count} room", "{count} rooms", rooms),
        ]
        return msg("Still possible: {counts}.", counts=listed(counts))

    def kind(self, kind: Kind) -> str:
        cards = self._possible(kind)
        if not cards:
            return _ALL_RULED_OUT[kind]
        if len(cards) == 1 and self._sheet.concludes:
            return _is_answer(kind, the(cards[0]))
        named = (joined([label(card), self._odds(card, "envelope")]) for card in cards)
        return _still_possible(kind, joined(named, ", "))

    def column(self, holder: Holder) -> Iterator[str]:
        """Yields all that is known of one holder."""
        view, sheet = self._view, self._sheet
        lines = [*self._holdings(holder)]
        # A card that is known to be elsewhere goes without saying.
        unplaced = (card for card in CARDS if sheet.holder(card) is None)
        lacks = [card for card in unplaced if self._deduced.holds(card, holder) is False]
        if lacks and holder != view.you:
            none_of = listed((shown_card(view, card) for card in lacks), "nor")
            lines.append(self._cannot_have(holder, none_of))
        seen = listed(the(card) for card, seats in view.has_seen.items() if holder in seats)
        if seen and isinstance(holder, int):
            lines.append(
                msg(
                    "Of your cards, {name} {name:has|many=have} seen {cards}.",
                    name=who(view, holder),
                    cards=seen,
                )
            )
        lines += self._own_marks(cell for cell in sheet.marks if cell[1] == holder)
        yield from lines or [
            msg("Nothing is known of what is {place}.", place=place(self._view, holder))
        ]

    def row(self, card: Card) -> Iterator[str]:
        """Yields where one card is, or may be."""
        view, deduced = self._view, self._deduced
        if (holder := self._sheet.holder(card)) is not None:
            yield msg("{card} is {place}.", card=row_name(view, card), place=place(view, holder))
        elif not self._sheet.concludes:
            yield msg("You have not seen {card}.", card=the(card))
            for other in deduced.holders:
                if other != view.you and deduced.holds(card, other) is False:
                    yield self._is_not_with(other)
        else:
            places = (
                joined([place(view, other), self._odds(card, other)])
                for other in deduced.holders
                if deduced.holds(card, other) is None and other != view.you
            )
            yield msg(
                "{card} may be {places}.", card=row_name(view, card), places=listed(places, "or")
            )
        yield from self._own_marks(cell for cell in self._sheet.marks if cell[0] == card)

    def _cannot_have(self, holder: Holder, cards: str) -> str:
        if isinstance(holder, int):
            return msg("{name} cannot have {cards}.", name=who(self._view, holder), cards=cards)
        if holder == "envelope":
            return msg("The envelope cannot have {cards}.", cards=cards)
        return msg(
            "These cannot be {place}: {cards}.", place=place(self._view, holder), cards=cards
        )

    def _is_not_with(self, holder: Holder) -> str:
        if isinstance(holder, int):
            return msg("{name} {name:does|many=do} not have it.", name=who(self._view, holder))
        return msg("It is not {place}.", place=place(self._view, holder))

    def _possible(self, kind: Kind) -> list[Card]:
        cards = [card for card in KINDS[kind] if self._sheet.suspected(card)]
        return [card for card in cards if self._sheet.holder(card) == "envelope"] or cards

    def _odds(self, card: Card, holder: Holder) -> str:
        odds = self._deduced.odds(card, holder)
        return "" if odds is None else percent(odds)

    def _holdings(self, holder: Holder) -> Iterator[str]:
        """Yields a holder's ticks, and each of its answers that no tick explains yet."""
        view, deduced = self._view, self._deduced
        if held := [card for card in CARDS if self._sheet.holder(card) == holder]:
            named = listed(shown_card(view, card) for card in held)
            if isinstance(holder, int):
                yield has_cards(view, holder, named)
            elif holder == "envelope":
                yield msg("In the envelope: {cards}.", cards=named)
            elif holder == "rooms":
                yield msg("In a room: {cards}.", cards=named)
            else:
                yield msg("Face up: {cards}.", cards=named)
        if not isinstance(holder, int):
            return
        answers: dict[int, list[Card]] = {}
        for card in CARDS:
            # To leave a card out of an answer would be to draw a conclusion.
            if deduced.holds(card, holder) is None or not self._sheet.concludes:
                for number in deduced.numbers(card, holder):
                    answers.setdefault(number, []).append(card)
        for cards in dict.fromkeys(tuple(answers[number]) for number in sorted(answers)):
            either = listed(map(label, cards), "or")
            yield msg(
                "{name} {name:has|many=have} one of {cards}.", name=who(view, holder), cards=either
            )

    def _own_marks(self, cells: Iterable[tuple[Card, Holder]]) -> Iterator[str]:
        marks = [mark_in_words(self._view, *cell, self._sheet.marks[cell]) for cell in cells]
        if marks:
            yield msg("Your marks: {marks}", marks=joined(marks))
