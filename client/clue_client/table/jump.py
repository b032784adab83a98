"""Jumps to a person's next decision, by letting the bots play without pausing until then."""

from collections import deque
from collections.abc import Callable

from clue_protocol.options import OptionChanges
from clue_protocol.view import View
from clue_protocol.wire.intents import Configure, Intent
from clue_protocol.wire.messages import Lobby


class Jump:
    """Takes the bots' pause away, and gives it back. Every event still arrives, only sooner."""

    def __init__(self, view: View, send: Callable[[Intent], object]) -> None:
        self._view, self._send = view, send
        self._pace_before: float | None = None
        self._paces_sent: deque[float] = deque()  # those that no lobby has confirmed yet

    @property
    def is_under_way(self) -> bool:
        return self._pace_before is not None

    @property
    def would_help(self) -> bool:
        """Returns whether the bots pause, and the last jump has given them their pace back."""
        lobby = self._view.lobby
        return bool(lobby and lobby.options.bot_seconds) and not self._paces_sent

    def begin(self) -> None:
        if self._view.lobby and self.would_help:
            self._pace_before = self._view.lobby.options.bot_seconds
            self._set_pace(0)

    def end(self) -> None:
        pace, self._pace_before = self._pace_before, None
        if pace is not None:
            self._set_pace(pace)

    def is_confirmed_by(self, lobby: Lobby) -> bool:
        """Returns whether a lobby has the next pace that a jump asked for, and ticks that off."""
        pace = lobby.options.bot_seconds
        if confirms := bool(self._paces_sent) and self._paces_sent[0] == pace:
            self._paces_sent.popleft()
        return confirms

    def _set_pace(self, seconds: float) -> None:
        self._paces_sent.append(seconds)
        self._send(Configure(OptionChanges(bot_seconds=seconds)))
