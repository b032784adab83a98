"""How others can join a table: as lines for its host, and as one message to paste to friends."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from clue_client.invitations.browser_link import page_link
from clue_client.invitations.internet import TUNNEL_HAS_ADDRESS, CameBy, InternetAccess
from clue_client.invitations.ways_in import WaysIn
from clue_client.text.tables import REACHES, invite_lines
from clue_protocol.invite import Invite, Reach
from clue_protocol.text import listed

ASKING_THE_ROUTER = "Asking your router to open a port…"
_FOR_FRIENDS: dict[Reach, str] = {
    "computer": "on my computer",
    "network": "on my network",
    "private network": "on our private network",
    "anywhere": "from anywhere",
}


def invitation_lines(ways: WaysIn) -> list[str]:
    """Lists each invite, indented, under how far it reaches and who has come in by it."""
    internet = ways.internet
    if internet is None:
        return invite_lines(ways.invites, hosting=ways.hosting)
    lines = [*_progress(internet)]
    if url := internet.tunnel_url:
        heading = f"Link for browsers {_by_tunnel(internet)}{_used(internet, 'tunnel link')}:"
        lines += [heading, f"  {page_link(url, ways.invites[0].code)}"]
    reaches = {invite: _reach(internet, invite) for invite in ways.invites}
    is_asking = internet.router.is_running or internet.tunnel.is_running
    return lines + invite_lines(ways.invites, hosting=not is_asking, reaches=reaches)


def message_to_paste(ways: WaysIn) -> list[str]:
    """Returns an invitation for a group chat. `read_invite` finds the best invite in it."""
    from clue_client.invitations.install_line import install_source  # slow to import

    lines, internet = ["Come and play Clue!"], ways.internet
    if ways.browser and (links := ways.browser.links):
        reach = _FOR_FRIENDS[Invite(urlsplit(links[0]).hostname or "", 0).reach]
        lines.append(f"In a browser, {reach}, with nothing to install: {links[0]}")
    best = ways.invites[0]
    lines.append(f"In a terminal, {_FOR_FRIENDS[best.reach]}: clue join {best}")
    if internet and internet.router.invite and internet.tunnel.invite:
        lines.append(f"If that does not answer: clue join {internet.tunnel.invite.to(best.code)}")
    if source := install_source():
        lines.append(f"To install it, with uv: uv tool install {source}")
    else:
        lines.append("To install it, ask me for its folder, and run this there: uv tool install .")
    return lines


def _progress(internet: InternetAccess) -> Iterator[str]:
    router, tunnel = internet.router, internet.tunnel
    if tunnel.is_opening and tunnel.has_address:
        yield TUNNEL_HAS_ADDRESS
    elif tunnel.is_opening:
        yield "Starting the tunnel. Its address is shown once it answers…"
    if router.is_opening:
        yield ASKING_THE_ROUTER
    if tunnel.problem:
        yield tunnel.problem
    if router.problem and not tunnel.is_running:
        yield router.problem


def _reach(internet: InternetAccess, invite: Invite) -> str:
    if invite.to("") == internet.tunnel.invite:
        return _by_tunnel(internet) + _used(internet, "tunnel")
    if invite.to("") == internet.router.invite:
        return f"anywhere{_used(internet, 'anywhere')}"
    if invite.reach in internet.arrivals:
        return REACHES[invite.reach] + _used(internet, invite.reach)
    return REACHES[invite.reach]


def _by_tunnel(internet: InternetAccess) -> str:
    return f"anywhere, through {internet.provider}"


def _used(internet: InternetAccess, came_by: CameBy) -> str:
    names = internet.arrivals.get(came_by)
    return f" (used by {listed(names)})" if names else " (not used yet)"
