"""Reads a typed log in one step, as the command does in several."""

from clue_client.logbook.grammar.lines import split
from clue_client.logbook.grammar.reader import read_lines


def read_log(data, box="classic"):
    """Returns the knowledge in a log's bytes. It raises only `Unreadable`."""
    return read_lines(split(data), box).knowledge
