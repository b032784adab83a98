"""Accuses only once the exact sheet is sure, which can be before the pencil sheet is."""

from clue_client import Bot


class Careful(Bot):
    def what_to_accuse(self):
        return self.exact_sheet.solution
