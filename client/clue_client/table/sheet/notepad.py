"""Stores what a person sets by hand on their sheet: the level of help, and their own marks."""

from collections.abc import Callable
from typing import cast, get_args

from clue_client.detective import Holder, Knowledge, Sheet, deduce, observed, pencil
from clue_client.storage.help_used import HelpUsed, deal_id
from clue_client.storage.memos import Marked
from clue_client.storage.seat_file import SeatFile
from clue_client.storage.settings import HelpLevel, Settings
from clue_protocol.cards import Card
from clue_protocol.view import View

HELP_LEVELS: tuple[HelpLevel, ...] = get_args(HelpLevel)
_MARKS = ("", "✓", "×", "?")


def sheet_at(level: HelpLevel, knowledge: Knowledge) -> Sheet:
    """Fills in a sheet at a level of help. `full` is slow, so a screen calls it in a thread."""
    fill_in = {"manual": Sheet.blank, "facts": observed, "notes": pencil, "full": deduce}
    return fill_in[level](knowledge)


def capped(level: HelpLevel, cap: HelpLevel) -> HelpLevel:
    """Returns a level of help, or the table's cap if that is lower."""
    return min(level, cap, key=HELP_LEVELS.index)


class Notepad:
    """A person's level of help and their own marks, both of which are stored."""

    def __init__(
        self, view: View, seat: SeatFile, settings: Settings, help_used: HelpUsed | None = None
    ) -> None:
        self._view, self._seat, self.settings, self._help_used = view, seat, settings, help_used
        self.on_mark: Callable[[Card, Holder, str], None] | None = None

    @property
    def cap(self) -> HelpLevel:
        """Returns the most help that this table's owner allows."""
        return self._view.lobby.options.max_help if self._view.lobby else "full"

    @property
    def level(self) -> HelpLevel:
        return capped(self.settings.help_level, self.cap)

    @property
    def allowed_levels(self) -> tuple[HelpLevel, ...]:
        return HELP_LEVELS[: HELP_LEVELS.index(self.cap) + 1]

    def choose_next_level(self) -> None:
        allowed = self.allowed_levels
        self.choose_level(allowed[(allowed.index(self.level) + 1) % len(allowed)])

    def choose_level(self, level: HelpLevel) -> None:
        self.settings.remember(help_level=level)
        self.record_level()

    def record_level(self) -> None:
        """Records that this level was used in the current game, to be shown beside the rating."""
        view = self._view
        if self._help_used and view.started and view.you is not None and not view.ended:
            deal = deal_id(view.started.table, view.started.attempt)
            self._help_used.add(deal, view.you, self.level)

    @property
    def marks(self) -> dict[tuple[Card, Holder], str]:
        """Returns your own marks in this game, and your team-mates'."""
        marks = {
            (memo.card, cast(Holder, memo.holder)): memo.mark
            for memo in self._seat.rare_memos
            if isinstance(memo, Marked) and memo.attempt == self._attempt
        }
        return {cell: mark for cell, mark in marks.items() if mark}

    def mark(self, card: Card, holder: Holder, mark: str) -> None:
        """Saves and shares a mark: "✓", "×", any other short text, or "" to rub one out."""
        self._seat.add(Marked(self._attempt, card, holder, mark))
        if self.on_mark:
            self.on_mark(card, holder, mark)

    def cycle_mark(self, card: Card, holder: Holder) -> None:
        """Changes a mark from none to a tick, a cross, a query, and none again."""
        own = self.marks.get((card, holder), "")
        after = _MARKS[(_MARKS.index(own) + 1) % len(_MARKS)] if own in _MARKS else ""
        self.mark(card, holder, after)

    @property
    def _attempt(self) -> int:
        return self._view.started.attempt if self._view.started else 0
