"""Keeps the marks in a seat's file the same as those of its team-mates."""

from collections.abc import Iterable

from clue_client.storage.memos import Marked
from clue_client.storage.seat_file import SeatFile
from clue_protocol.text import harmless
from clue_protocol.view import View
from clue_protocol.wire.intents import Intent, ShareMark
from clue_protocol.wire.messages import TeamMark

_MOST_NOTED = 5000  # at one sitting, so that no server can fill the disk with them


class TeamMarkReceiver:
    """Saves the team's marks. In each cell, the last one to reach the server wins."""

    def __init__(self, seat: SeatFile, view: View) -> None:
        self._seat, self._view, self._noted = seat, view, 0

    def take(self, told: TeamMark, on_their_way: Iterable[Intent]) -> bool:
        """Saves a team's mark, and says whether the sheet changed.

        It is dropped if a mark of ours for that cell is on its way, since ours will replace it.
        """
        view, cell, mark = self._view, (told.card, told.holder), harmless(told.mark)
        if not (view.started and view.options.teams and told.attempt == view.started.attempt):
            return False
        if view.you is None or (isinstance(told.holder, int) and told.holder >= len(view.names)):
            return False
        if any(isinstance(it, ShareMark) and (it.card, it.holder) == cell for it in on_their_way):
            return False
        if self._noted >= _MOST_NOTED:
            return False
        ours = {(card, holder): own for card, holder, own in self._seat.marks(told.attempt).cells}
        if ours.get(cell, "") == mark:
            return False
        self._noted += 1
        self._seat.add(Marked(told.attempt, *cell, mark))
        return True
