"""The commands `internet` and `tunnel`, by which a host lets friends elsewhere in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from clue_client.invitations.invitation import ASKING_THE_ROUTER, invitation_lines
from clue_client.table.joined import JoinedTable
from clue_protocol.errors import ClueError


class InternetReply(NamedTuple):
    """Lines to show, or a question and what to do after a yes."""

    lines: Sequence[str] = ()
    question: str | None = None
    after_yes: Callable[[], object] | None = None


def open_way_in(joined: JoinedTable, command: str) -> InternetReply:
    internet = joined.internet
    if internet is None:
        return InternetReply(["Only a terminal that runs clue host can let friends elsewhere in."])
    route = internet.router if command == "internet" else internet.tunnel
    if route.is_running:
        return InternetReply(invitation_lines(joined))
    if route is internet.router:
        internet.ask_router()
        return InternetReply([ASKING_THE_ROUTER])
    try:
        return InternetReply((), internet.tunnel_question(), internet.start_tunnel)
    except ClueError as error:
        return InternetReply([str(error)])


def next_way_in(joined: JoinedTable) -> str | None:
    """The command to offer a host next: "internet" first, then "tunnel", and then none."""
    internet = joined.internet
    if internet is None or internet.tunnel.is_running:
        return None
    return "tunnel" if internet.router.is_running else "internet"
