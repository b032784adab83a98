"""Plays as `normal` does, and prints every message that it gets."""

from clue_client import Bot


class Chatty(Bot):
    def observe(self, message):
        print(message)
