"""The actions on a person: how each is typed, whom it can be done to, and what is asked first."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from clue_client.actions.action import Confirmation, FurtherStep, Target
from clue_client.actions.moves import read_name
from clue_client.table.model import TableModel
from clue_client.table.permissions import may_send
from clue_client.text.keywords import keyword
from clue_client.text.names import name_in_lobby
from clue_client.text.people import everyone, founder, people
from clue_protocol.errors import ClueError, Unreadable
from clue_protocol.hand_over import possible_hand_overs
from clue_protocol.permissions import gift_refusal, removal_refusal, stand_in_refusal
from clue_protocol.phrases import msg
from clue_protocol.text import listed, name_key
from clue_protocol.view import View
from clue_protocol.wire.intents import Allow, Deny, GiveTable, HandOver, Lock, Remove, StandIn
from clue_protocol.wire.messages import Lobby, OwnerRequest


def read_person(typed: str, view: View, screens: Iterable[str] = ()) -> str:
    """Returns the referee's name for someone at the table, or for one of these screens.

    A bot or a screen may be named as it is shown.
    """
    lobby, names = view.lobby, [*everyone(view.lobby), *screens]
    if exact := [name for name in names if name_key(name) == name_key(typed)]:
        return exact[0]
    typed_as = {_as_typed(lobby, name): name for name in names} if lobby else {}
    return typed_as[read_name(typed, typed_as)]


def _as_typed(lobby: Lobby, name: str) -> str:
    """Returns the name to type for someone. Until the deal, "bot" is the last bot added."""
    person = people(lobby).get(name)
    is_nameless = person and person.bot and lobby.phase == "lobby"
    return keyword("bot") if is_nameless else name_in_lobby(lobby, name)


def _lobby(model: TableModel) -> Lobby:
    assert model.view.lobby  # an action's condition is checked before its targets are listed
    return model.view.lobby


def remove(typed: str, view: View) -> Remove:
    """Reads whom to remove. Bots have no names to tell them by, so "bot" is the last one added."""
    bots = [it.name for it in people(view.lobby).values() if it.bot] if view.lobby else []
    if bots and name_key(typed) == "bot" and "bot" not in map(name_key, everyone(view.lobby)):
        return Remove(bots[-1])
    return Remove(read_person(typed, view, view.lobby.screens if view.lobby else ()))


def removals(model: TableModel) -> Iterator[Target]:
    lobby = _lobby(model)
    for name in (*everyone(lobby), *lobby.screens):
        is_owner, is_player = name == lobby.owner_name, name in people(lobby)
        is_founder = name == founder(lobby)
        if not removal_refusal(
            lobby.phase, is_owner=is_owner, is_founder=is_founder, is_player=is_player
        ):
            yield Target(name, msg("Remove"), Remove(name), (_as_typed(lobby, name),))


def confirm_removal(removal: Remove, model: TableModel) -> Confirmation | None:
    lobby = _lobby(model)
    person = people(lobby).get(removal.name)
    if person and person.bot:
        return None
    name, yes = name_in_lobby(lobby, removal.name), msg("Send away")
    if lobby.locked:
        question = msg(
            "Send {name} away? While the table is locked, nobody new can join.", name=name
        )
        return Confirmation(question, yes)
    if removal.name in lobby.screens:
        question = msg(
            "Send {name} away? Anyone with the link can open another, unless you lock the table.",
            name=name,
        )
    else:
        question = msg(
            "Send {name} away? They can still come back under another name, "
            "unless you lock the table.",
            name=name,
        )
    advice = msg("To keep every newcomer out, type lock.")
    lock = FurtherStep(msg("Send away, and lock the table"), Lock(), advice)
    return Confirmation(question, yes, further=lock if may_send(model, Lock) else None)


def stand_in(typed: str, view: View) -> StandIn:
    name = read_person(typed, view)
    person = people(view.lobby).get(name) if view.lobby else None
    return StandIn(name, even_if_connected=bool(person and not person.away))


def stand_ins(model: TableModel) -> Iterator[Target]:
    lobby = _lobby(model)
    for name, person in people(lobby).items():
        call = StandIn(name, even_if_connected=not person.away)
        is_wanted = name != model.name and not person.stand_in
        if is_wanted and not stand_in_refusal(lobby, model.view.waiting, call):
            yield Target(name, msg("Call a stand-in"), call, (name,))


def hand_over(typed: str, view: View) -> HandOver:
    """Reads "PLAYER to WATCHER", where either name may itself have " to " in it."""
    splits = [
        (typed[: it.start()], typed[it.start() + 4 :]) for it in re.finditer("(?= to )", typed)
    ]
    if not splits:
        raise Unreadable(msg("Type handover PLAYER to WATCHER."))

    def read(absent: str, newcomer: str) -> HandOver:
        return HandOver(read_person(absent, view), read_person(newcomer, view))

    for split in splits[:-1]:
        with suppress(ClueError):
            return read(*split)
    return read(*splits[-1])


def hand_overs(model: TableModel) -> Iterator[Target]:
    lobby = _lobby(model)
    for name, to in possible_hand_overs(lobby, model.view.out):
        words = (_as_typed(lobby, name), keyword("to"), to)
        yield Target(name, msg("Give the seat to {to}", to=to), HandOver(name, to), words)


def confirm_hand_over(intent: HandOver, model: TableModel) -> Confirmation:
    holder = name_in_lobby(_lobby(model), intent.name)
    return Confirmation(
        msg("Give {name}'s seat to {to}?", name=holder, to=intent.to), msg("Give it")
    )


def give_table(typed: str, view: View) -> GiveTable:
    return GiveTable(read_person(typed, view))


def new_founders(model: TableModel) -> Iterator[Target]:
    lobby = _lobby(model)
    names = [name for name, person in people(lobby).items() if not person.bot]
    for name in (*names, *lobby.watchers) if not lobby.lent_by else ():
        if name != model.name and not gift_refusal(lobby.phase, is_player=name in names):
            yield Target(name, msg("Give them the table"), GiveTable(name), (name,))


def confirm_gift(gift: GiveTable, model: TableModel) -> Confirmation:
    question = msg("Give the table to {name} for good? Only they can give it back.", name=gift.name)
    return Confirmation(question, msg("Give them the table"))


def allow(typed: str, view: View) -> Allow:
    return Allow(_read_request(typed, view))


def deny(typed: str, view: View) -> Deny:
    return Deny(_read_request(typed, view))


def approvals(model: TableModel) -> Iterator[Target]:
    for request in _lobby(model).requests:
        if model.name in request.waits_for:
            yield _answer(request, Allow(request.number), _labels(request)[0])


def denials(model: TableModel) -> Iterator[Target]:
    """Yields the requests that wait for this person. The owner can also end any other."""
    for request in _lobby(model).requests:
        if model.name in request.waits_for or model.is_owner:
            yield _answer(request, Deny(request.number), _labels(request)[1])


def _labels(request: OwnerRequest) -> tuple[str, str]:
    """Returns the labels of a yes and of a no to this request."""
    to, number = request.to, request.number
    match request.kind:
        case "pause":
            return msg("Pause the game"), msg("Play on")
        case "hand_over":
            return msg("Agree to give it to {to}", to=to), msg("Keep the seat from {to}", to=to)
        case "return" | "join":
            yes = msg("Let in device {number}", number=number)
            return yes, msg("Keep out device {number}", number=number)
    return msg("Say yes"), msg("Say no")


def _answer(request: OwnerRequest, intent: Allow | Deny, label: str) -> Target:
    return Target(request.name, label, intent, (str(request.number),))


def _read_request(typed: str, view: View) -> int:
    """Returns a request's number, which can be left out where there is only one request."""
    requests = {str(it.number): it for it in (view.lobby.requests if view.lobby else ())}
    if not typed and len(requests) == 1:
        [typed] = requests
    if not requests:
        raise Unreadable(msg("Nobody is asking for anything."))
    if typed not in requests:
        standing = listed((f"{number} ({it.name})" for number, it in requests.items()), "or")
        raise Unreadable(msg("Give a request's number: {numbers}.", numbers=standing))
    return requests[typed].number
