"""The detective's sheet on the page, and the dialog for one card's marks and reasons."""

from collections.abc import Collection
from functools import partial

from clue_client.detective import Holder
from clue_client.table.sheet.cells import (
    LEGEND,
    Cell,
    column_heading,
    describe,
)
from clue_client.table.sheet.live import LiveSheet
from clue_client.table.sheet.reasons import OpenReason
from clue_client.text.names import own_name
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.regions.dialogs import dialog
from clue_client.ui.web.rendering import Part, fragment, part
from clue_client.ui.web.table_state import TableState
from clue_protocol.cards import CARDS, Card, full_name
from clue_protocol.phrases import msg
from clue_protocol.view import View

_MARKS = {"yes": ("✓", msg("has it")), "no": ("×", msg("has not")), "maybe": ("?", msg("maybe"))}


def draw_sheet(
    state: TableState,
    view: View,
    sheet: LiveSheet,
    actions: Actions,
    lit: Collection[Cell] = (),
    *,
    comes_forward: bool = False,
) -> Part:
    """Draws the sheet. A tap on a row opens its card, where the targets are large.

    Someone who does their own deducing makes many marks, so for them a tap on an open cell is one.
    """
    holders = sheet.deduced.holders
    is_by_hand = not (sheet.concludes or state.ending)

    def open_card(card: Card) -> None:
        state.open(CardDialog(view, sheet, card).draw)

    def add_keys() -> None:
        for card in CARDS:
            actions.key(f"card:{card}", partial(open_card, card))
            for holder in holders if is_by_hand else ():
                cycle = partial(state.model.notepad.cycle_mark, card, holder)
                actions.key(f"cell:{card}:{holder}", cycle)

    actions.add_on_demand(add_keys)
    head = fragment(
        "sheet_head",
        columns=tuple((column_heading(view, it), _picture(view, it)) for it in holders),
        own_name=tuple(own_name(view)),
        first=actions.key("marks", partial(open_card, CARDS[0])),
    )
    groups = state.sheet_rows.by_kind(view, sheet, lit, is_by_hand)
    return part("sheet", head=head, groups=groups, comes_forward=comes_forward, legend=LEGEND)


def _picture(view: View, holder: Holder) -> str:
    if isinstance(holder, int):
        return view.characters[holder]
    return "envelope" if holder == "envelope" else ""


class CardDialog:
    """All that is known of one card, with the person's own marks, and reasons on request."""

    def __init__(self, view: View, sheet: LiveSheet, card: Card) -> None:
        self._view, self._sheet, self._card = view, sheet, card
        self._reasons: dict[Holder, OpenReason] = {}

    def draw(self, state: TableState, actions: Actions) -> Part:
        view, sheet, card = self._view, self._sheet, self._card
        rows = [
            (
                msg("Envelope") if holder == "envelope" else column_heading(view, holder),
                describe(view, sheet, (card, holder))[1],
                self._reasons[holder].lines(sheet) if holder in self._reasons else [],
                self._buttons(state, actions, holder),
            )
            for holder in sheet.deduced.holders
        ]
        steps = [
            actions.button(text, f"card-step:{step}", partial(self._step, step))
            for text, step in ((msg("‹ Previous card"), -1), (msg("Next card ›"), 1))
        ]
        return dialog(
            state, actions, "card", full_name(card), "sheet", card=card, rows=rows, steps=steps
        )

    def _buttons(self, state: TableState, actions: Actions, holder: Holder) -> list[Button]:
        card, buttons = self._card, []
        own = self._sheet.marks.get((card, holder))
        for name, (mark, meaning) in () if state.ending else _MARKS.items():
            change = partial(state.model.notepad.mark, card, holder, "" if mark == own else mark)
            key = f"mark:{card}:{holder}:{name}"
            buttons.append(actions.button(mark, key, change, "mark", meaning, mark == own))
        if self._sheet.level != "manual":
            why = partial(self._explain, state, holder)
            buttons.append(actions.button(msg("Why?"), f"why:{holder}", why, "quiet"))
        return buttons

    def _explain(self, state: TableState, holder: Holder) -> None:
        self._reasons.setdefault(holder, OpenReason(self._card, holder, state.visitor.spawn))

    def _step(self, step: int) -> None:
        self._card, self._reasons = CARDS[(CARDS.index(self._card) + step) % len(CARDS)], {}
