"""The connections that wait to be let in: strangers on the network, and players' new devices."""

import time
from collections.abc import Collection
from typing import NamedTuple

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg
from clue_protocol.wire.codec import error_for, pack
from clue_protocol.wire.messages import Admitted
from clue_server.limits import Limits
from clue_server.referee.seconding import describe_wait
from clue_server.referee.state import PendingRequest, State
from clue_server.tables.broadcast import Recipient

_HOUR = 3600


def not_listed() -> Refusal:
    return Refusal(
        "no_such_table", msg("That table is no longer in the list. Ask its host for the invite.")
    )


def _turned_away() -> Refusal:
    return Refusal(
        "not_allowed",
        msg("The table's owner did not let you in. To join, ask them for the invite."),
    )


class Stranger(NamedTuple):
    """Someone who asks to join, who is known only by an address and a name."""

    address: str
    name_key: str


class _Request(NamedTuple):
    stranger: Stranger
    recipient: Recipient
    at: float


class Door:
    """The people who chose the table from the network's list, and wait for its owner's answer.

    It limits how often the owner is asked, keeps nothing on disk, and tells nobody anything of the
    table before the owner says yes.
    """

    def __init__(self, code: str, limits: Limits) -> None:
        self._code, self._limits = code, limits
        self._waiting: dict[int, _Request] = {}  # by the request's number
        self._counted: list[_Request] = []  # those of the last hour that were not allowed
        self._turned_away: set[Stranger] = set()

    def check(self, stranger: Stranger) -> None:
        """Refuses someone who has asked already, or who would pass a limit."""
        if stranger in self._turned_away:
            raise _turned_away()
        if any(request.stranger == stranger for request in self._waiting.values()):
            raise Refusal(
                "limit", msg("You are already asking to join this table, in another window.")
            )
        self._counted = [it for it in self._counted if time.monotonic() - it.at < _HOUR]
        own = sum(request.stranger.address == stranger.address for request in self._counted)
        if (
            own >= self._limits.join_requests_per_address
            or max(len(self._counted), len(self._waiting)) >= self._limits.join_requests
        ):
            raise Refusal(
                "limit",
                msg(
                    "This table's owner has been asked too often. To join, ask them for the invite."
                ),
            )

    def add(self, number: int, stranger: Stranger, recipient: Recipient) -> None:
        self._waiting[number] = _Request(stranger, recipient, time.monotonic())
        self._counted.append(self._waiting[number])
        asked = Refusal(
            "owner_asked",
            msg(
                "Waiting for the table's owner to let you in. Their screen shows the number "
                "{number}.",
                number=number,
            ),
        )
        recipient.tell([pack(error_for(asked, {"type": "ask_to_join"}))])

    def forget(self, recipient: Recipient) -> int | None:
        """Forgets a connection that has closed. Returns its request's number, if that stands."""
        for number, request in self._waiting.items():
            if request.recipient is recipient:
                del self._waiting[number]
                return number
        return None

    def allow(self, number: int) -> None:
        request = self._waiting.pop(number)
        if request in self._counted:  # the limits are for strangers, not for a large family
            self._counted.remove(request)
        self.admit(request.recipient)

    def admit(self, recipient: Recipient) -> None:
        """Gives a connection the table's code, with which it joins as any guest does."""
        recipient.tell([pack(Admitted(self._code))])
        recipient.dismiss(None)

    def turn_away_all_but(self, standing: Collection[PendingRequest], *, for_good: bool) -> None:
        """Closes each connection whose request has ended without a yes."""
        for number in self._waiting.keys() - {request.number for request in standing}:
            request = self._waiting.pop(number)
            if for_good:
                self._turned_away.add(request.stranger)
            request.recipient.dismiss(_turned_away() if for_good else not_listed())


class ReturningDevices:
    """The connections that have asked for a player's seat. Each is told only what it waits for."""

    def __init__(self) -> None:
        self._waiting: dict[int, tuple[Recipient, str]] = {}  # by number, with what it was told

    @property
    def numbers(self) -> Collection[int]:
        """The numbers of the requests whose devices are connected."""
        return self._waiting.keys()

    def add(self, number: int, recipient: Recipient) -> None:
        """Keeps a device's connection, in place of any earlier one that it had."""
        if older := self._waiting.get(number):
            older[0].dismiss(
                Refusal("replaced", msg("You joined from another window, so play there."))
            )
        self._waiting[number] = recipient, ""

    def forget(self, closed: Recipient) -> None:
        """Forgets a connection that has closed. Its request stands: a phone may just be asleep."""
        self._waiting = {n: it for n, it in self._waiting.items() if it[0] is not closed}

    def tell(self, state: State, out: Collection[int]) -> None:
        """Tells each connection what it waits for if that is news, or closes it if that is over."""
        standing = {request.number: request for request in state.requests}
        for number, (recipient, told) in list(self._waiting.items()):
            if number not in standing:
                del self._waiting[number]
                recipient.dismiss(None)
            elif (wait := describe_wait(state, standing[number], out)) != told:
                self._waiting[number] = recipient, wait
                recipient.tell([pack(error_for(Refusal("owner_asked", wait), {"type": "hello"}))])
