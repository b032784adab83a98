"""Deduction from what one seat knows: by pencil, or exactly, with odds, reasons and hints."""

from clue_client.detective.drawing import sheet_lines
from clue_client.detective.exact import deduce
from clue_client.detective.hints import Hint, best_show, best_suggestions
from clue_client.detective.knowledge import Fact, Holder, Knowledge
from clue_client.detective.pencil_rules import pencil
from clue_client.detective.reasons import why
from clue_client.detective.sheet import Sheet

__all__ = [
    "Fact",
    "Hint",
    "Holder",
    "Knowledge",
    "Sheet",
    "best_show",
    "best_suggestions",
    "deduce",
    "pencil",
    "sheet_lines",
    "why",
]
