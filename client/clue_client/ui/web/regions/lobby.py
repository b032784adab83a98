"""The lobby on the page: who is here, the characters, the options and the invitation."""

from dataclasses import replace
from functools import partial

from clue_client.actions import turn_alerts
from clue_client.actions.catalogue import ACTIONS
from clue_client.actions.offers import Offer, offer_of, offers_by_person
from clue_client.invitations.browser_link import screen_link
from clue_client.practice.lesson import is_new
from clue_client.text.names import name_in_lobby
from clue_client.text.people import founder, watchers, watching
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.regions.invitation import invitation, table_code, terminal_invite
from clue_client.ui.web.regions.menu import offer_button, target_buttons
from clue_client.ui.web.regions.panel import Panel, situation_panel
from clue_client.ui.web.rendering import Part, part
from clue_client.ui.web.table_state import TableState
from clue_protocol.cards import SUSPECTS, label
from clue_protocol.permissions import capacity, start_refusal
from clue_protocol.phrases import joined, msg
from clue_protocol.wire.intents import Pick
from clue_protocol.wire.messages import Chair, Lobby

_DRAWN_ELSEWHERE = ("start", "character")


def draw_lobby(state: TableState, actions: Actions) -> Part:
    form = state.lobby_form
    lobby, roster = form.lobby, offers_by_person(state.model)
    left_out = _DRAWN_ELSEWHERE if _has_room(lobby) else (*_DRAWN_ELSEWHERE, "bot")
    seats = [
        (
            msg("Team {number}", number=number) if lobby.options.teams else "",
            chair.character,
            [
                (
                    name_in_lobby(lobby, person.name),
                    form.describe(person),
                    target_buttons(
                        state, actions, _in_the_list(roster[person.name].offers), "quiet"
                    ),
                )
                for person in chair.members
            ],
        )
        for number, chair in enumerate(lobby.seats, 1)
    ]
    return part(
        "lobby",
        owner=founder(lobby),
        flags=form.flags,
        flags_warn=lobby.rigged or lobby.locked,
        needs_host=lobby.options.is_slow and state.origin.is_host and not state.origin.stays_on,
        seats=seats,
        greeting=state.greeting,
        watchers=watching(lobby) if watchers(lobby) else "",
        characters=_characters(state, actions),
        rows=[actions.row(row, "row") for row in form.rows() if row.name not in left_out],
        invitation=invitation(state) if state.model.joined.invites else None,
        terminal_invite=terminal_invite(state),
        screen_link=screen_link(state.origin.urls[0], table_code(state)),
        screen_path=screen_link("", table_code(state)),
    )


def _in_the_list(offers: list[Offer]) -> list[Offer]:
    """Leaves out giving the table away, which is too rare to stand beside every name."""
    return [offer for offer in offers if offer.word != "give"]


def _characters(state: TableState, actions: Actions) -> list[Button]:
    lobby = state.lobby_form.lobby
    if lobby.you is None:
        return []
    yours, takers = lobby.seats[lobby.you].character, {c.character: _taker(c) for c in lobby.seats}
    buttons = []
    for suspect in SUSPECTS:
        if suspect in takers and suspect != yours:
            buttons.append(Button(label(suspect), "", suspect, takers[suspect]))
        else:
            pick, chosen = partial(state.model.send, Pick(suspect)), suspect == yours
            buttons.append(
                actions.button(label(suspect), f"pick:{suspect}", pick, suspect, "", chosen)
            )
    return [button.picturing(suspect) for button, suspect in zip(buttons, SUSPECTS, strict=True)]


def _taker(chair: Chair) -> str:
    return joined((msg("A bot") if it.bot else it.name for it in chair.members), " & ")


def _while_waiting(state: TableState, actions: Actions) -> list[Button]:
    """Offers the lesson to a newcomer, and to anyone else the day's puzzle."""
    model = state.model
    action = ACTIONS["learn" if is_new(model.notepad.settings) else "puzzle"]
    offer = offer_of(action, model)
    return [offer_button(state, actions, offer)] if action.is_offered(model) else []


def lobby_panel(state: TableState, actions: Actions) -> Panel:
    form, panel = state.lobby_form, situation_panel(state)
    start, bot = (offer_of(ACTIONS[word], state.model) for word in ("start", "bot"))
    if ACTIONS["result"].is_offered(state.model):
        panel.others = [offer_button(state, actions, offer_of(ACTIONS["result"], state.model))]
    if turn_alerts.is_missing(state.model):
        notify = offer_button(state, actions, offer_of(ACTIONS["notify"], state.model))
        panel.others = [*panel.others, notify]
    if not start.action.is_offered(state.model):
        return replace(panel, others=[*panel.others, *_while_waiting(state, actions)])
    add_bot = [actions.button(bot.label, "add-bot", form.add_bot)] if _has_room(form.lobby) else []
    sizes = [len(chair.members) for chair in form.lobby.seats]
    if refusal := start_refusal(form.lobby.options, sizes):
        panel.more, panel.next = str(refusal), Button(start.label, "")  # in its place, but disabled
    else:
        panel.next = actions.button(start.label, "start", form.start, "next")
    return replace(panel, others=[*add_bot, *panel.others])


def _has_room(lobby: Lobby) -> bool:
    return sum(len(chair.members) for chair in lobby.seats) < capacity(lobby.options)
