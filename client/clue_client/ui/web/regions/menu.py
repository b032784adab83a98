"""The menu of all that can be done at a table beside playing, and the dialogs that it opens."""

from collections.abc import Mapping
from functools import partial

from clue_client.actions.action import Reply, Target
from clue_client.actions.leaving import leaving
from clue_client.actions.offers import Offer, menu_offers, offers_by_person
from clue_client.actions.ways_in import seat_transfer
from clue_client.table.lobby import settings_rows
from clue_client.table.slow import keeps_place
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.regions.dialogs import confirmation, dialog, reader
from clue_client.ui.web.regions.invitation import invitation, qr_code, table_link, terminal_invite
from clue_client.ui.web.regions.past_games import past_games_button
from clue_client.ui.web.rendering import Part
from clue_client.ui.web.table_state import DrawDialog, TableState
from clue_protocol.errors import ClueError
from clue_protocol.phrases import joined, msg


def draw_menu(state: TableState, actions: Actions) -> Part:
    buttons = [
        actions.button(offer.label, f"command:{offer.word}", partial(take, state, offer))
        for offer in menu_offers(state.model)
        if offer.word != "browser"  # the page's invitation has its link
    ]
    buttons.insert(-1, past_games_button(state, actions))  # leaving stays last
    rows = [actions.row(row, "setting") for row in settings_rows(state.model)]
    return dialog(state, actions, "menu", msg("Menu"), rows=rows, buttons=buttons)


def offer_button(state: TableState, actions: Actions, offer: Offer, style: str = "") -> Button:
    act = offer.take or partial(take, state, offer)
    return actions.button(offer.label, f"{offer.word}@{state.scope}", act, style)


def target_buttons(
    state: TableState, actions: Actions, offers: list[Offer], style: str = ""
) -> list[Button]:
    def key(word: str, target: Target) -> str:
        # The typed words are not enough: every bot in a lobby is typed as "bot".
        others = [typed for typed in target.words if typed != target.person]
        return ":".join((word, target.person, *others))

    return [
        actions.button(it.label, key(it.word, it.target), partial(take, state, it), style)
        for it in offers
        if it.target
    ]


async def take(state: TableState, offer: Offer) -> None:
    """Opens the page's own dialog for an offer, or else carries it out."""
    if offer.take:
        state.open(None)
        offer.take()
        return
    if offer.word == "quit" and keeps_place(state.view.lobby, state.model.name):
        state.leaving.set()  # nothing is lost, so there is nothing to ask
        return
    state.open(_own_dialog(state, offer))
    if state.dialog:
        return
    reply = await state.dispatcher.choose(offer)
    if reply.question:
        state.open(_question(state, reply.question, reply))
        return
    reply.carry_out(state.model)
    if reply.lines:
        secret = "" if offer.word == "rules" else offer.word
        state.open(reader(offer.label, reply.lines, secret))


def _question(state: TableState, question: str, reply: Reply) -> DrawDialog:
    go_further = partial(reply.carry_out_and_go_further, state.model)
    return confirmation(
        question,
        reply.yes,
        partial(reply.carry_out, state.model),
        further=(reply.further.label, go_further) if reply.further else None,
        applies=reply.still_applies,
    )


def _own_dialog(state: TableState, offer: Offer) -> DrawDialog | None:
    match offer.word:
        case "who":
            return draw_people
        case "invite":
            return draw_invite
        case "transfer":
            return _offer_seat(state)
        case "quit":
            return confirmation(leaving(state.model).question, msg("Leave"), state.leaving.set)
    return partial(_draw_question, offer) if offer.action.asks_for else None


def _draw_question(offer: Offer, state: TableState, actions: Actions) -> Part | None:
    """Draws a field for the text that an action asks for, for as long as it is on offer."""

    async def submit(values: Mapping[str, str]) -> None:
        reply = await state.dispatcher.run(f"{offer.word} {values.get('answer', '')}")
        if reply.lines:  # the field stays, for the text to be mended
            raise ClueError(joined(reply.lines))
        state.open(None)
        reply.carry_out(state.model)

    if not offer.action.is_offered(state.model):
        return None
    key = actions.form(f"answer:{offer.word}", submit)
    return dialog(state, actions, "answer", offer.label, key=key, action=offer.action)


def _offer_seat(state: TableState) -> DrawDialog:
    transfer = seat_transfer(state.model.joined)
    state.model.send(transfer.intent)
    code = qr_code(f"{table_link(state)}/{transfer.code}")
    title, lines = msg("Move your seat"), transfer.beside_qr_code
    return partial(dialog, template="transfer", title=title, secret="seat", code=code, lines=lines)


def draw_invite(state: TableState, actions: Actions) -> Part:
    title, code, invite = msg("Invite someone"), invitation(state), terminal_invite(state)
    return dialog(state, actions, "invite", title, invitation=code, terminal_invite=invite)


def draw_people(state: TableState, actions: Actions) -> Part:
    def choose(name: str) -> Button:
        show = partial(state.open, partial(_draw_person, name))
        return actions.button(msg("Choose…"), f"person:{name}", show, "quiet")

    rows = [
        (person.shown_as, person.about, [choose(name)] if person.offers else [])
        for name, person in offers_by_person(state.model).items()
    ]
    return dialog(state, actions, "people", msg("Who is here"), people=rows)


def _draw_person(name: str, state: TableState, actions: Actions) -> Part:
    """Draws what can be done about one person, or everyone again once nothing can."""
    person = offers_by_person(state.model).get(name)
    if not (person and person.offers):
        return draw_people(state, actions)
    buttons = target_buttons(state, actions, person.offers)
    return dialog(state, actions, "person", person.shown_as, about=person.about, buttons=buttons)
