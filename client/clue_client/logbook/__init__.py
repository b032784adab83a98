"""Keeps the typed log of a game on a real board, and answers the prompt of `clue notes`."""

from clue_client.logbook.grammar.reader import read_log

__all__ = ["read_log"]
