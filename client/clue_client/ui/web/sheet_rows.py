"""Keeps the rows of one page's sheet from drawing to drawing, since a move changes few of them."""

from collections.abc import Collection, Hashable

from clue_client.detective import Holder, Sheet
from clue_client.table.sheet.cells import HEADINGS, Cell, card_tone, signs
from clue_client.table.sheet.live import LiveSheet
from clue_client.ui.web.rendering import Lines, lines_of
from clue_protocol.cards import CARDS, KINDS, Card
from clue_protocol.view import View


class SheetRows:
    """Caches the values of each row of a sheet, with all that they were worked out from."""

    def __init__(self) -> None:
        self._rows: dict[Card, Hashable] = {}
        self._deduced: Sheet | None = None
        self._lit: frozenset[Cell] = frozenset()
        self._the_rest: object = None

    def by_kind(
        self, view: View, sheet: LiveSheet, lit: Collection[Cell], is_by_hand: bool
    ) -> list[tuple[str, Lines]]:
        """Returns the rows under their headings, after working out again those that may differ."""
        seen = {card: {*seats} for card, seats in view.has_seen.items()}
        # A change in any of these makes every row stale.
        the_rest = view, view.hand, view.face_up, seen, sheet.level, sheet.marks, is_by_hand
        stale: Collection[Card] = CARDS
        if self._deduced and the_rest == self._the_rest:
            relit = (card for card, _ in self._lit.symmetric_difference(lit))
            stale = {*sheet.deduced.cards_unlike(self._deduced), *relit}
        self._deduced, self._lit, self._the_rest = sheet.deduced, frozenset(lit), the_rest
        for card in stale:
            self._rows[card] = _row(view, sheet, card, lit, is_by_hand)
        return [
            (HEADINGS[kind], lines_of("sheet_row", map(self._rows.get, cards)))
            for kind, cards in KINDS.items()
        ]


def _row(
    view: View, sheet: LiveSheet, card: Card, lit: Collection[Cell], is_by_hand: bool
) -> Hashable:
    def key(holder: Holder) -> str:
        is_open = sheet.deduced.holds(card, holder) is None or (card, holder) in sheet.marks
        return f"cell:{card}:{holder}" if is_by_hand and is_open else ""

    holders = sheet.deduced.holders
    cells = tuple((signs(view, sheet, (card, it)), (card, it) in lit, key(it)) for it in holders)
    return card, None, card_tone(sheet, card), cells
