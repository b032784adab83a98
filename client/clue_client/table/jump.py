"""Jumps to a person's next decision, by letting the bots play without pausing until then."""

from collections.abc import Callable

from clue_protocol.view import View
from clue_protocol.wire.events import Ended
from clue_protocol.wire.intents import Hurry, Intent
from clue_protocol.wire.messages import Link, Message, Prompt


class Jump:
    """Asks the referee to hurry the bots. Every event still arrives, only sooner."""

    def __init__(self, view: View, send: Callable[[Intent], object]) -> None:
        self._view, self._send = view, send
        self.is_under_way = False

    @property
    def would_help(self) -> bool:
        """Returns whether the bots pause before their moves, and no jump has begun."""
        lobby = self._view.lobby
        return bool(lobby and lobby.options.bot_seconds) and not self.is_under_way

    def begin(self) -> None:
        self.is_under_way = True
        self._send(Hurry())

    def apply(self, message: Message) -> None:
        """Ends the jump at a prompt, at the game's end, or when the connection changes.

        A server that has restarted no longer hurries its bots.
        """
        if isinstance(message, Prompt | Ended | Link):
            self.is_under_way = False
