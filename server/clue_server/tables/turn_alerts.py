"""Decides when a table's players are sent turn alerts, and words them.

Anyone can read an ntfy topic, so an alert holds no card and no code. It does not name the winner,
since a bot goes by the name of its character.
"""

import math
from collections.abc import Hashable, Mapping

from clue_protocol.phrases import joined, msg, plural
from clue_protocol.wire.codec import pack
from clue_protocol.wire.messages import AlertStatus, Notified
from clue_server.referee import stand_ins
from clue_server.referee.referee import Referee
from clue_server.referee.state import Guest, State
from clue_server.tables.broadcast import Recipient
from clue_server.turn_alerts.sender import AlertSender
from clue_server.turn_alerts.services import plain_name


class TurnAlerts:
    """Follows one table, and alerts the players who have given an address.

    Only a change leads to an alert, so a table that is loaded again repeats none.
    """

    def __init__(
        self, sender: AlertSender, referee: Referee, here: Mapping[int, Recipient]
    ) -> None:
        self._sender, self._referee, self._here = sender, referee, here
        self._state, self._awaited = referee.state, self._now_awaited()
        # Those who were connected when the wait began. A phone that has just been locked still
        # seems to be, so they are alerted if they go without having moved.
        self._put_off: set[int] = set()

    def admit(self, guest: int, url: str | None) -> None:
        """Raises `Refusal` unless a test message may go to this address now."""
        if url is not None:
            self._sender.admit(self._key(guest), url)

    def confirm(self, guest: Guest) -> None:
        """Sends a test message to a player's new address, and tells her how it goes."""

        def tell(status: AlertStatus) -> None:
            if recipient := self._here.get(guest.id):
                recipient.tell([pack(Notified(status))])

        if guest.alerts:
            text = msg(
                "Clue: this is a test. {name} will be told here when it is time to move.",
                name=plain_name(guest.name),
            )
            self._sender.send(self._test_key(guest.id), guest.alerts, text, tell)
        else:
            tell("off")

    def status(self, guest: Guest) -> list[Notified]:
        """Returns what a guest who has just connected is told of her own alerts."""
        if not guest.alerts:
            return []
        return [Notified("on" if self._sender.can_reach(guest.alerts) else "failed")]

    def follow(self) -> None:
        """Sends what has come due, and withdraws what is no longer true, since the last call."""
        before, state = self._state, self._referee.state
        was_awaited, awaited = self._awaited, self._now_awaited()
        self._state, self._awaited = state, awaited
        guests = self._referee.guests

        for old in before.guests if state is not before else ():
            if old.alerts and (old.id not in guests or guests[old.id].alerts != old.alerts):
                self._sender.withdraw(self._key(old.id))
                self._sender.withdraw(self._test_key(old.id))
        for id, prompt in was_awaited.items():
            if awaited.get(id) != prompt:  # the move has been made
                self._sender.withdraw(self._key(id))
                self._put_off.discard(id)

        self._put_off |= awaited.keys() - was_awaited.keys()
        for guest in (guests[id] for id in awaited):
            if _is_warned(state) and not _is_warned(before):
                self._send(guest, self._nearly_out(guest))
            elif guest.id in self._put_off and not (state.paused or self._is_attended(guest)):
                self._send(guest, self._waiting(guest))
        if before.phase == "playing" and state.phase != "playing":  # ended, or void after a restore
            for guest in state.players:
                self._send(guest, self._over(guest))

    def _now_awaited(self) -> dict[int, int]:
        """Returns the prompt's id, for each player with an address who must herself answer it."""
        state, match = self._referee.state, self._referee.match
        if state.phase != "playing" or not match:
            return {}
        seat = match.game.waiting
        ids = [g.id for g in state.guests if g.alerts and g.seat == seat and not g.stand_in]
        if not ids or stand_ins.played_for(state, match.game, self._here):
            return {}
        return dict.fromkeys(ids, match.prompt.id)

    def _is_attended(self, guest: Guest) -> bool:
        """Returns whether the player is connected, or a team-mate who can move for the seat."""
        mates = (g for g in self._referee.state.guests if g.seat == guest.seat and not g.stand_in)
        return any(mate.id in self._here for mate in mates)

    def _send(self, guest: Guest, text: str) -> None:
        self._put_off.discard(guest.id)
        if guest.alerts:
            self._sender.send(self._key(guest.id), guest.alerts, text)

    def _key(self, guest: int) -> Hashable:
        return self._referee.table_id, guest

    def _test_key(self, guest: int) -> Hashable:
        return self._key(guest), "test"

    def _waiting(self, guest: Guest) -> str:
        return self._headed(msg("It is your move, {name}.", name=plain_name(guest.name)))

    def _nearly_out(self, guest: Guest) -> str:
        minutes, name = math.ceil((self._referee.seconds_left or 0) / 60), plain_name(guest.name)
        if minutes < 120:
            text = plural(
                "You have {count} minute left to move, {name}.",
                "You have {count} minutes left to move, {name}.",
                minutes,
                name=name,
            )
        else:
            text = plural(
                "You have {count} hour left to move, {name}.",
                "You have {count} hours left to move, {name}.",
                minutes // 60,
                name=name,
            )
        return self._headed(text)

    def _over(self, guest: Guest) -> str:
        text = msg(
            "The game is over, {name}. Come and see how it ended.", name=plain_name(guest.name)
        )
        return self._headed(text)

    def _headed(self, text: str) -> str:
        """Says first whose table it is, for someone who plays at several."""
        founder = self._referee.guests.get(self._referee.state.founder or 0)
        if founder is None:
            return joined([msg("Clue:"), text])
        return joined([msg("Clue, at {owner}'s table:", owner=plain_name(founder.name)), text])


def _is_warned(state: State) -> bool:
    return bool(state.deadline and state.deadline.warned)
