"""A table's recent chat, and who may read each new line."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.text import harmless
from clue_protocol.wire.intents import Say
from clue_protocol.wire.messages import Chat
from clue_server.referee.seating import seat_numbers
from clue_server.referee.state import AddressedChat, Guest, State

KEPT = 200


class RecentChat:
    """The latest lines of chat at one table."""

    def __init__(self, lines: Iterable[AddressedChat], clock: Callable[[], float]) -> None:
        self._lines, self._clock = list(lines), clock

    def add(self, lines: Iterable[AddressedChat]) -> None:
        self._lines = [*self._lines, *lines][-KEPT:]

    def missed(self, guest: Guest, since: int) -> list[Chat]:
        return [line.chat for line in self._lines if line.chat.at > since and line.is_for(guest)]

    def compose(self, state: State, guest: Guest, say: Say, longest: int) -> AddressedChat:
        if len(say.text) > longest:
            raise Refusal(
                "too_long",
                msg("A line of chat can have at most {longest} characters.", longest=longest),
            )
        if not say.text.strip():
            raise Refusal("malformed", msg("A line of chat cannot be empty."))
        chat = Chat(guest.name, harmless(say.text), at=self._now())
        if say.team:
            if guest.watching or not state.options.teams:
                raise Refusal("not_allowed", msg("You are in no team, so that was sent to nobody."))
            seat_of = seat_numbers(state)
            team = tuple(id for id, seat in seat_of.items() if seat == seat_of[guest.id])
            return AddressedChat(replace(chat, channel="team"), readers=team)
        if guest.watching and state.phase == "playing":
            return AddressedChat(replace(chat, channel="watchers"), held_in=state.attempts)
        return AddressedChat(chat)

    def released(self, state: State) -> tuple[AddressedChat, ...]:
        """Returns what the watchers said during the game, addressed now to its players."""
        players = tuple(player.id for player in state.players)
        held = (line.chat for line in self._lines if line.held_in == state.attempts)
        return tuple(
            AddressedChat(replace(c, at=at), players) for at, c in enumerate(held, self._now())
        )

    def _now(self) -> int:
        # A time rather than a count, which would tell one team how much the other has said.
        microseconds = int(self._clock() * 1_000_000)
        return max(microseconds, self._lines[-1].chat.at + 1 if self._lines else 0)
