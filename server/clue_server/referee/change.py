"""The result of a decision. It is stored first, and only then applied and sent."""

from msgspec import Struct

from clue_protocol.match import Outcome
from clue_protocol.wire.messages import DealFailed
from clue_server.referee.state import AddressedChat, AddressedMark, State


class Change(Struct, frozen=True):
    """A table's next state, with any move, chat, mark or failed deal that goes with it."""

    state: State
    outcome: Outcome | None = None
    lines: tuple[AddressedChat, ...] = ()
    failure: DealFailed | None = None
    mark: AddressedMark | None = None
    admitted: int | None = None  # the number of a request to join that the owner has allowed
    hurried_by: int | None = None  # the owner, who wants no pauses until her next move
