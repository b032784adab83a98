"""The alerts that put a request to whoever can answer it.

The owner is asked to pause, to let someone in, or to seat a latecomer. Another player is asked to
second the owner's yes to a request for a seat.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import partial

from clue_client.table.alerts import Alert, AlertChoice, Alerts
from clue_client.text.names import name_in_lobby
from clue_client.text.people import describe_request, describe_wait, people, start_without
from clue_protocol.cards import label
from clue_protocol.hand_over import REQUESTS_FOR_A_SEAT, hand_over_refusal
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.view import View
from clue_protocol.wire.intents import Allow, Deny, HandOver, Intent, StandIn, Start
from clue_protocol.wire.messages import Lobby, OwnerRequest


class RequestAlerts:
    """Raises an alert for each request once, and withdraws it when it no longer stands."""

    def __init__(self, view: View, alerts: Alerts, send: Callable[[Intent], None]) -> None:
        self._view, self._alerts, self._send = view, alerts, send
        self._asked: dict[Hashable, Alert] = {}
        self._about_absences: tuple[set[str], Alert] | None = None  # who was away

    def update(self, name: str) -> list[Alert]:
        """Returns the alerts that are new for the person of this name."""
        lobby = self._view.lobby
        self._withdraw_absences(lobby)
        standing = dict(self._standing(lobby, name)) if lobby else {}
        for key in self._asked.keys() - standing.keys():
            self._alerts.dismiss(self._asked.pop(key))
        new = {key: ask() for key, ask in standing.items() if key not in self._asked}
        self._asked |= new
        return [*new.values()]

    def ask_about_absences(self) -> Alert | None:
        """Offers to deal without those who are away, after a start was refused for them."""
        lobby = self._view.lobby
        if not (lobby and (question := start_without(lobby))):
            return None
        deal = AlertChoice(msg("Start without them"), partial(self._send, Start("leave_out")))
        alert = self._alerts.raise_question(
            msg_in("title", "Away"), question, AlertChoice(msg("Wait")), deal
        )
        self._about_absences = _away(lobby), alert
        return alert

    def _withdraw_absences(self, lobby: Lobby | None) -> None:
        """Closes the offer to deal without the absent, if someone has since come back or gone."""
        if lobby and self._about_absences:
            away, alert = self._about_absences
            if lobby.phase != "lobby" or _away(lobby) != away:
                self._alerts.dismiss(alert)
                self._about_absences = None

    def _standing(self, lobby: Lobby, name: str) -> Iterator[tuple[Hashable, Callable[[], Alert]]]:
        """Yields a key for each question to this person, with a function that raises its alert.

        A question is asked again whenever its key changes.
        """
        view, is_owner = self._view, name == lobby.owner_name
        is_on = lobby.phase == "playing" and view.started and not view.ended
        # A lobby comes just before a game's first or last event, and a question that was raised
        # between the two would be closed by the new stage.
        is_settled = is_on or lobby.phase == "lobby" or (lobby.phase == "ended" and view.ended)
        for request in lobby.requests:
            if request.kind == "join":
                if is_owner and is_settled:
                    yield (request.number, lobby.phase), partial(self._ask_to_admit, lobby, request)
            elif request.kind not in REQUESTS_FOR_A_SEAT:
                if is_owner:
                    yield request, partial(self._ask_to_pause, lobby, request)
            elif name in request.waits_for and is_settled:
                key = request.number, is_owner, lobby.phase, request.agreed
                yield key, partial(self._ask_about_a_seat, lobby, request, is_owner)
            elif is_owner and is_on and not (request.waits_for or request.to):
                yield request.number, partial(self._offer_a_stand_in, lobby, request)
        for watcher in lobby.would_play if is_owner and is_on else ():
            if seats := [*self._bots_seats_for(lobby, watcher)]:
                yield watcher, partial(self._offer_a_bots_seat, watcher, seats)

    def _allow(self, request: OwnerRequest, text: str) -> AlertChoice:
        number = request.number
        command = msg_in("typed", "allow {number}", number=number)
        return AlertChoice(text, partial(self._send, Allow(number)), command)

    def _deny(self, request: OwnerRequest, text: str) -> AlertChoice:
        number = request.number
        command = msg_in("typed", "deny {number}", number=number)
        return AlertChoice(text, partial(self._send, Deny(number)), command)

    def _ask_to_pause(self, lobby: Lobby, request: OwnerRequest) -> Alert:
        choices = self._allow(request, msg("Pause")), self._deny(request, msg("Play on"))
        text = describe_request(lobby, request)
        return self._alerts.raise_question(msg("{name} asks", name=request.name), text, *choices)

    def _ask_to_admit(self, lobby: Lobby, request: OwnerRequest) -> Alert:
        # With the number, so that a namesake's question does not replace this one.
        title = msg("Let {name} in? ({number})", name=request.name, number=request.number)
        warning = msg("Anyone you let in can play, and read the chat.")
        text, yes = (
            joined([describe_request(lobby, request), warning]),
            msg("Let {name} in", name=request.name),
        )
        # The safe answer first, for a key that was meant for something else.
        choices = self._deny(request, msg("Keep out")), self._allow(request, yes)
        return self._alerts.raise_question(title, text, *choices)

    def _ask_about_a_seat(self, lobby: Lobby, request: OwnerRequest, is_owner: bool) -> Alert:
        name, to = name_in_lobby(lobby, request.name), request.to
        sentences = [describe_request(lobby, request)]
        # The owner of a slow table may be the one who asks, and then another player is first.
        is_owners = request.name == lobby.owner_name and not to
        first = next(iter(request.agreed), None) if is_owners else lobby.owner_name
        if first and not is_owner:
            sentences.append(
                msg("{owner} has said yes, and one other player must agree.", owner=first)
            )
        if to:
            title = msg("Give {name}'s seat to {to}?", name=name, to=to)
            no, yes = msg("No"), msg("Give it to {to}", to=to)
            sentences.append(
                msg("Say yes only if you know who {to} is: they get that seat's cards.", to=to)
            )
        else:
            title = msg("Is this {name}?", name=name)
            no, yes = msg("Keep it out"), msg("Let {name} back in", name=name)
            sentences.append(
                msg(
                    "Let it in only if {name} can tell you that number: it gets their cards.",
                    name=name,
                )
            )
        # The safe answer first, for a key that was meant for something else.
        choices = self._deny(request, no), self._allow(request, yes)
        return self._alerts.raise_question(title, joined(sentences), *choices)

    def _offer_a_stand_in(self, lobby: Lobby, request: OwnerRequest) -> Alert:
        name, choices = request.name, [AlertChoice(msg("Got it"))]
        if (person := people(lobby).get(name)) and not person.stand_in:
            call = partial(self._send, StandIn(name))
            command = msg_in("typed", "standin {name}", name=name)
            choices = [AlertChoice(msg("Call a stand-in"), call, command), AlertChoice(msg("Wait"))]
        text = joined([describe_request(lobby, request), describe_wait(lobby, request)])
        return self._alerts.raise_question(msg("{name} must wait", name=name), text, *choices)

    def _bots_seats_for(self, lobby: Lobby, name: str) -> Iterator[AlertChoice]:
        for chair in lobby.seats:
            for bot in (member for member in chair.members if member.bot):
                if chair.character and not hand_over_refusal(lobby, self._view.out, bot.name, name):
                    character, shown = label(chair.character), name_in_lobby(lobby, bot.name)
                    yield AlertChoice(
                        msg("Give {name} {character}'s seat", name=name, character=character),
                        partial(self._send, HandOver(bot.name, name)),
                        msg_in("typed", "handover {name} to {to}", name=shown, to=name),
                    )

    def _offer_a_bots_seat(self, name: str, seats: list[AlertChoice]) -> Alert:
        text = msg(
            "{name} can have a bot's seat now, or else will be seated at the rematch.", name=name
        )
        title = msg("{name} would like to play", name=name)
        return self._alerts.raise_question(title, text, AlertChoice(msg("At the rematch")), *seats)


def _away(lobby: Lobby) -> set[str]:
    return {name for name, person in people(lobby).items() if person.away}
