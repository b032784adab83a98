"""The typed log of a game at a real table."""

from clue_client.logbook.reader import read_log

__all__ = ["read_log"]
