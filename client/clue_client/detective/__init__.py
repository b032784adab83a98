"""Deduction from what one seat knows: by pencil, or exactly, with odds, reasons and hints."""

from clue_client.detective.exact import Shares, deduce, weigh
from clue_client.detective.knowledge import Fact, Holder, Knowledge
from clue_client.detective.pencil_rules import pencil
from clue_client.detective.sheet import Sheet

__all__ = ["Fact", "Holder", "Knowledge", "Shares", "Sheet", "deduce", "pencil", "weigh"]
