"""Raises an error at its first suggestion."""

from clue_client import Bot


class Crashing(Bot):
    def what_to_suggest(self, rooms):
        return "plum", "rope", rooms[len(rooms)]
