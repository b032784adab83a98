"""The rows of the sheet that a page keeps between drawings."""

import random

import pytest

from clue_client.table.sheet.live import LiveSheet
from clue_client.table.sheet.notepad import sheet_at
from clue_client.ui.web.sheet_rows import SheetRows
from clue_protocol.cards import CARDS
from clue_protocol.view import View
from tests.client.table.sheet.test_live import told


@pytest.mark.parametrize("level", ["manual", "facts", "notes", "full"])
def test_they_are_always_those_that_a_new_page_would_draw(level):
    view, sheet, kept = View(), LiveSheet(lambda count: count.close()), SheetRows()
    chance, marks, lit = random.Random(1), {}, set()
    for event in (*told(3, 0, clue_cards=True), *told(2, 1)):
        view.apply(event)
        cell = chance.choice(CARDS), chance.choice([0, 1, "envelope"])
        if chance.random() < 0.05:
            marks = {**marks, cell: "✓"}
        elif chance.random() < 0.1:
            lit = {cell}
        sheet.follow(view, level, marks)
        if level == "full" and chance.random() < 0.1:
            sheet.deduced = sheet_at("full", sheet.knowledge)
        assert kept.by_kind(view, sheet, lit, True) == SheetRows().by_kind(view, sheet, lit, True)
