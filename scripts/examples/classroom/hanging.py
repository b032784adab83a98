"""Never decides where to go."""

from clue_client import Bot


class Hanging(Bot):
    def where_to_go(self):
        while True:
            pass
