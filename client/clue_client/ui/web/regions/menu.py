"""The menu of all that can be done at a table beside playing, and the dialogs that it opens."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from clue_client.actions.leaving import leaving
from clue_client.actions.menu import menu_commands
from clue_client.actions.seat_transfer import seat_transfer
from clue_client.table.circumstances import requests_to_answer
from clue_client.table.lobby import settings_rows
from clue_client.text.names import name_in_lobby
from clue_client.text.people import people
from clue_client.text.rules import how_to_play
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.regions.dialogs import confirmation, dialog, reader
from clue_client.ui.web.regions.invitation import invitation, qr_code, table_link
from clue_client.ui.web.rendering import Part
from clue_client.ui.web.table_state import DrawDialog, TableState
from clue_protocol.hand_over import REQUESTS_FOR_A_SEAT, hand_over_refusal
from clue_protocol.invite import read_invite
from clue_protocol.wire.intents import Allow, Deny, HandOver, Remove, StandIn

_DRAWN_ELSEWHERE = ("who", "quit", "browser")


def draw_menu(state: TableState, actions: Actions) -> Part:
    model = state.model
    buttons = [actions.button("Who is here", "people", partial(state.open, draw_people))]
    if model.joined.invites:
        buttons.append(actions.button("Invite someone", "invite", partial(state.open, draw_invite)))
    buttons += [
        actions.button(
            command.label, f"command:{command.word}", partial(run_command, state, command.word)
        )
        for command in menu_commands(model)
        if not command.takes_arguments and command.word not in _DRAWN_ELSEWHERE
    ]
    leave = confirmation(leaving(model).question, "Leave", state.leaving.set)
    rules = reader("How to play", how_to_play(state.view))
    buttons += [
        actions.button("How to play", "rules", partial(state.open, rules)),
        actions.button("Leave the table", "leave", partial(state.open, leave)),
    ]
    rows = [actions.row(row, "setting") for row in settings_rows(model)]
    return dialog(state, actions, "menu", "Menu", rows=rows, buttons=buttons)


async def run_command(state: TableState, word: str) -> None:
    """One of the typed commands. The word is always ours: a page has no command line."""
    if word == "transfer":
        state.open(_offer_seat(state))
        return
    state.open(None)
    reply = await state.dispatcher.run(word)
    if reply.intent and reply.question:
        state.open(confirmation(reply.question, "Yes", partial(state.model.send, reply.intent)))
    elif reply.intent:
        state.model.send(reply.intent)
    elif reply.lines:
        state.open(reader(word.title(), reply.lines, secret=word))


def _offer_seat(state: TableState) -> DrawDialog:
    joined = state.model.joined
    # Without the invite by which this computer reaches the table, which is no use elsewhere.
    transfer = seat_transfer(replace(joined, invites=[read_invite(joined.table.invite)]))
    state.model.send(transfer.intent)
    code = qr_code(f"{table_link(state)}/{transfer.code}")
    return lambda state, actions: dialog(
        state, actions, "transfer", "Move your seat", "seat", code=code, lines=transfer.lines
    )


def draw_invite(state: TableState, actions: Actions) -> Part:
    return dialog(state, actions, "invite", "Invite someone", invitation=invitation(state))


def draw_people(state: TableState, actions: Actions) -> Part:
    form = state.lobby_form
    facts = {name: form.describe(person) for name, person in people(form.lobby).items()}
    facts |= dict.fromkeys(form.lobby.watchers, "watching")
    facts |= dict.fromkeys(form.lobby.would_play, "watching, and would like to play")
    rows = [
        (
            name_in_lobby(form.lobby, name),
            about,
            [*_request_buttons(state, actions, name), *owner_buttons(state, actions, name)],
        )
        for name, about in facts.items()
    ]
    return dialog(state, actions, "people", "Who is here", people=rows)


def _request_buttons(state: TableState, actions: Actions, name: str) -> Iterator[Button]:
    """Yields the answers to a request for this person's seat, whose alert is shown only once."""
    model = state.model
    for request in requests_to_answer(state.lobby_form.lobby, model.name):
        if request.kind in REQUESTS_FOR_A_SEAT and request.name == name:
            number, to = request.number, request.to
            no = f"Keep the seat from {to}" if to else f"Keep out device {number}"
            yes = f"Agree to give it to {to}" if to else f"Let in device {number}"
            yield actions.button(no, f"deny:{number}", partial(model.send, Deny(number)))
            if model.name in request.waits_for:
                yield actions.button(yes, f"allow:{number}", partial(model.send, Allow(number)))


def owner_buttons(state: TableState, actions: Actions, name: str) -> Iterator[Button]:
    """What the owner can do about one person."""
    model, lobby = state.model, state.lobby_form.lobby
    if not model.is_owner or name == model.name:
        return
    person = people(lobby).get(name)
    if person is None or lobby.phase == "lobby":
        remove = partial(model.send, Remove(name))
        if not (person and person.bot):
            question = f"Send {name} away? They cannot come back."
            remove = partial(state.open, confirmation(question, "Send away", remove))
        yield actions.button("Remove", f"remove:{name}", remove, "quiet")
    elif lobby.phase == "playing":
        if not (person.bot or person.stand_in):
            call = partial(model.send, StandIn(name, even_if_connected=not person.away))
            yield actions.button("Call a stand-in", f"standin:{name}", call)
        for watcher in lobby.watchers:
            if hand_over_refusal(lobby, state.view.out, name, watcher):
                continue
            hand_over = partial(model.send, HandOver(name, watcher))
            question = f"Give {name_in_lobby(lobby, name)}'s seat to {watcher}?"
            ask = confirmation(question, "Give it", hand_over)
            key = f"handover:{name}:{watcher}"
            yield actions.button(f"Give the seat to {watcher}", key, partial(state.open, ask))
