"""The actions that let another device in: by the router, a tunnel, a browser or a seat's code."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from clue_client.actions.action import Actor, Reply
from clue_client.connection.table import seat_of
from clue_client.invitations.browser_link import qr_lines
from clue_client.invitations.invitation import ASKING_THE_ROUTER, invitation_lines
from clue_client.table.alerts import AlertChoice
from clue_client.table.joined import JoinedTable
from clue_client.table.model import TableModel
from clue_protocol.errors import ClueError
from clue_protocol.invite import CODE_LETTERS
from clue_protocol.phrases import msg
from clue_protocol.seat_code import SEAT_CODE_LENGTH, SEAT_CODE_MINUTES, written
from clue_protocol.wire.intents import OfferSeat


def elsewhere(typed: str, actor: Actor) -> Reply:
    """Asks the one question that decides between a tunnel and the router."""
    routes = actor.joined.internet
    assert routes
    if routes.tunnel.is_running:
        return Reply(invitation_lines(actor.joined))
    choices = [AlertChoice(msg("Not now"))]  # first, as a stray Enter must open nothing
    try:
        about = routes.describe_tunnel()
        choices.append(AlertChoice(msg("Yes: start the tunnel"), routes.start_tunnel))
    except ClueError as error:
        about = str(error)
    choices.append(AlertChoice(msg("No: ask my router"), routes.ask_router))
    lines = [
        msg("Will any of these friends use a phone or a browser? If so, they need a tunnel."),
        about,
    ]
    how = msg("If they will, type tunnel. If they will not, type internet.")
    return Reply(lines, choices=choices, afterwards=[how])


def internet(typed: str, actor: Actor) -> Sequence[str]:
    assert actor.joined.internet
    if actor.joined.internet.router.is_running:
        return invitation_lines(actor.joined)
    actor.joined.internet.ask_router()
    return [ASKING_THE_ROUTER]


def tunnel(typed: str, actor: Actor) -> Reply:
    routes = actor.joined.internet
    assert routes
    if routes.tunnel.is_running:
        return Reply(invitation_lines(actor.joined))
    question = routes.tunnel_question()
    return Reply(act=routes.start_tunnel, question=question, afterwards=[msg("Starting it…")])


async def browser(typed: str, actor: Actor) -> Sequence[str]:
    link = actor.joined.browser
    assert link
    await link.open()
    return link.in_lines(ascii_only=actor.ascii_only)


def transfer(typed: str, actor: Actor) -> Reply:
    if not actor.joined.invites:
        return Reply([msg("No other device can reach a game against bots.")])
    if not actor.model.is_player:
        return Reply([msg("You are watching, so you have no seat to move.")])
    offer = seat_transfer(actor.joined)
    page = page_for_seat(actor.model)
    code = qr_lines(f"{page}/{offer.code}", ascii_only=actor.ascii_only) if page else []
    return Reply([*code, *offer.lines], offer.intent)


def page_for_seat(model: TableModel) -> str | None:
    """Returns the link at which a phone could take this person's seat, if there are both."""
    browser = model.joined.browser
    return browser.links[0] if model.is_player and browser and browser.links else None


class SeatTransfer(NamedTuple):
    """A code that moves one's own seat to another device, once `intent` has been sent."""

    intent: OfferSeat
    code: str  # as it is written
    lines: list[str]  # what to tell the person
    beside_qr_code: list[str]  # what to tell them instead, where a QR code is shown


def seat_transfer(joined: JoinedTable) -> SeatTransfer:
    table, started = joined.table, joined.table.view.started
    secret = "".join(secrets.choice(CODE_LETTERS) for _ in range(SEAT_CODE_LENGTH))
    marks = seat_of(table).marks(started.attempt) if started else None
    code = written(secret)
    lasts = msg("It works once, within {minutes} minutes.", minutes=SEAT_CODE_MINUTES)
    lines = [
        msg(
            "Your seat code is {code}. Keep it to yourself: whoever uses it gets your cards.",
            code=code,
        ),
        lasts,
        msg(
            "On the other device, join this table as {name} and type the code. Or run:",
            name=table.name,
        ),
        *(f"  clue join {invite}/{code}" for invite in joined.invites),
    ]
    if joined.browser and joined.browser.links:
        lines += [msg("Or in a browser, open:"), f"  {joined.browser.links[0]}/{code}"]
    beside_qr_code = [
        msg("Keep it to yourself: whoever uses it gets your cards."),
        lasts,
        msg(
            "You can also join there as {name}, and type this seat code: {code}",
            name=table.name,
            code=code,
        ),
    ]
    return SeatTransfer(OfferSeat(secret, marks), code, lines, beside_qr_code)
