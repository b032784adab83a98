"""Which marks on the sheet are new, and what they amount to."""

from collections.abc import Iterator

from clue_client.detective import Holder, Sheet, observed, pencil
from clue_client.storage.settings import HelpLevel
from clue_client.table.sheet.cells import Cell
from clue_client.table.sheet.live import LiveSheet, Spawn
from clue_client.table.sheet.spoken import has_cards
from clue_client.text.story import shown_card
from clue_protocol.cards import CARDS, Card
from clue_protocol.phrases import msg
from clue_protocol.text import listed
from clue_protocol.view import View
from clue_protocol.wire import events as e


class NewMarks:
    """The sheet compared with how it stood when you last suggested, or walked to a corridor.

    For a watcher, or a player who is out, that is when anyone last suggested.
    """

    def __init__(self, view: View, spawn: Spawn) -> None:
        self._view, self._earlier = view, LiveSheet(spawn)
        self._old_events = 0
        self._earlier_view = View()  # is brought up to `_old_events` when it is needed
        self._compared: tuple[Sheet, Sheet] | None = None
        self._cells: frozenset[Cell] = frozenset()

    def apply(self, event: e.Event) -> None:
        """Moves the moment of comparison on, for an event that the view has just applied."""
        view = self._view
        match event:
            case e.Started():
                self._old_events, self._earlier_view = 1, View()
            case e.Hand():
                self._old_events = len(view.events)
            case e.Suggested(seat) if view.you in (seat, None, *view.out):
                self._old_events = len(view.events)
            case e.Moved(_, to, "walk") if not isinstance(to, str) and view.turn == view.you:
                self._old_events = len(view.events)  # a turn of yours with no suggestion

    def forget(self) -> None:
        """Counts nothing that is on the sheet now as new."""
        self._old_events = len(self._view.events)

    def cells(self, sheet: LiveSheet) -> frozenset[Cell]:
        """Returns the cells with a tick, a cross or a number that was not there before."""
        earlier = self._earlier_sheet(sheet.level)
        if self._compared != (earlier.deduced, sheet.deduced):
            self._compared = earlier.deduced, sheet.deduced
            self._cells = frozenset(_changed(*self._compared))
        return self._cells

    def in_words(self, sheet: LiveSheet) -> list[str]:
        """Tells the new ticks, going no further than the pencil rules, which need no count."""
        if sheet.level == "manual":
            return []
        fill_in = pencil if sheet.concludes else observed
        before, now = fill_in(self._earlier_sheet(sheet.level).knowledge), fill_in(sheet.knowledge)
        found: dict[Holder, list[Card]] = {}
        for card in CARDS:
            if (holder := now.holder(card)) is not None and before.holder(card) is None:
                found.setdefault(holder, []).append(card)
        return [
            self._holds(holder, listed(shown_card(self._view, card) for card in cards))
            for holder, cards in found.items()
        ]

    def _earlier_sheet(self, level: HelpLevel) -> LiveSheet:
        earlier = self._earlier_view
        for event in self._view.events[len(earlier.events) : self._old_events]:
            earlier.apply(event)
        self._earlier.follow(earlier, level, {})
        return self._earlier

    def _holds(self, holder: Holder, cards: str) -> str:
        if isinstance(holder, int):
            return has_cards(self._view, holder, cards)
        if holder == "envelope":
            return msg("The envelope has {cards}.", cards=cards)
        return msg("The rooms have {cards}.", cards=cards)


def _changed(before: Sheet, now: Sheet) -> Iterator[Cell]:
    """Yields the cells that differ, but not the players' crosses that a tick implies."""
    for card in now.cards_unlike(before):
        placed = now.holder(card)
        for holder in now.holders if placed is None else {placed, now.holders[-1]}:
            holds = now.holds(card, holder)
            if holds is None:
                changed = not {*now.numbers(card, holder)} <= {*before.numbers(card, holder)}
            else:
                changed = holds != before.holds(card, holder)
            if changed:
                yield card, holder
