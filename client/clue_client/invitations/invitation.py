"""How others can join a table: as lines for its host, and as one message to paste to friends."""

from collections.abc import Iterator

from clue_client.invitations.browser_link import page_link, reach_of
from clue_client.invitations.internet import TUNNEL_HAS_ADDRESS, CameBy, InternetAccess
from clue_client.invitations.ways_in import WaysIn
from clue_client.text.tables import REACHES, invite_lines
from clue_protocol.invite import Invite, Reach
from clue_protocol.phrases import joined, msg, msg_in
from clue_protocol.text import listed

ASKING_THE_ROUTER = msg("Asking your router to open a port…")
_FOR_FRIENDS: dict[Reach, str] = {
    "computer": msg_in("reach", "on my computer"),
    "network": msg_in("reach", "on my network"),
    "private network": msg_in("reach", "on our private network"),
    "anywhere": msg_in("reach", "from anywhere"),
}


def invitation_lines(ways: WaysIn) -> list[str]:
    """Lists the invites, and then the big screen's link if the page is served."""
    return [*terminal_invites(ways), *(ways.browser.screen_lines if ways.browser else ())]


def is_link(line: str) -> bool:
    """Returns whether a line of an invitation is a link or an invite. Only those are indented."""
    return line.startswith(" ")


def terminal_invites(ways: WaysIn) -> list[str]:
    """Lists each invite, indented, under how far it reaches and who has come in by it."""
    internet = ways.internet
    if internet is None:
        lines = invite_lines(ways.invites, hosting=ways.hosting)
        if link := ways.server_link:
            lines += [msg("Link for browsers {reach}:", reach=REACHES[reach_of(link)]), f"  {link}"]
        return lines
    lines = [*_progress(internet)]
    if url := internet.tunnel_url:
        reach = joined([_by_tunnel(internet), _used(internet, "tunnel link")])
        heading = msg("Link for browsers {reach}:", reach=reach)
        lines += [heading, f"  {page_link(url, ways.invites[0].code)}"]
    reaches = {invite: _reach(internet, invite) for invite in ways.invites}
    is_asking = internet.router.is_running or internet.tunnel.is_running
    return lines + invite_lines(ways.invites, hosting=not is_asking, reaches=reaches)


def message_to_paste(ways: WaysIn) -> list[str]:
    """Returns an invitation for a group chat. `read_invite` finds the best invite in it."""
    from clue_client.invitations.install_line import install_source  # slow to import

    lines, internet = [msg("Come and play Clue!")], ways.internet
    if link := ways.best_link:
        reach = _FOR_FRIENDS[reach_of(link)]
        lines.append(
            msg("In a browser, {reach}, with nothing to install: {link}", reach=reach, link=link)
        )
    best = ways.invites[0]
    reach, command = _FOR_FRIENDS[best.reach], f"clue join {best}"
    lines.append(msg("In a terminal, {reach}: {command}", reach=reach, command=command))
    if internet and internet.router.invite and internet.tunnel.invite:
        command = f"clue join {internet.tunnel.invite.to(best.code)}"
        lines.append(msg("If that does not answer: {command}", command=command))
    if source := install_source():
        lines.append(msg("To install it, with uv: uv tool install {source}", source=source))
    else:
        lines.append(
            msg("To install it, ask me for its folder, and run this there: uv tool install .")
        )
    return lines


def _progress(internet: InternetAccess) -> Iterator[str]:
    router, tunnel = internet.router, internet.tunnel
    if tunnel.is_opening and tunnel.has_address:
        yield TUNNEL_HAS_ADDRESS
    elif tunnel.is_opening:
        yield msg("Starting the tunnel. Its address is shown once it answers…")
    if router.is_opening:
        yield ASKING_THE_ROUTER
    if tunnel.problem:
        yield tunnel.problem
    if router.problem and not tunnel.is_running:
        yield router.problem


def _reach(internet: InternetAccess, invite: Invite) -> str:
    if invite.to("") == internet.tunnel.invite:
        return joined([_by_tunnel(internet), _used(internet, "tunnel")])
    if invite.to("") == internet.router.invite:
        return joined([REACHES["anywhere"], _used(internet, "anywhere")])
    if invite.reach in internet.arrivals:
        return joined([REACHES[invite.reach], _used(internet, invite.reach)])
    return REACHES[invite.reach]


def _by_tunnel(internet: InternetAccess) -> str:
    return msg_in("reach", "anywhere, through {provider}", provider=internet.provider)


def _used(internet: InternetAccess, came_by: CameBy) -> str:
    names = internet.arrivals.get(came_by)
    return msg("(used by {names})", names=listed(names)) if names else msg("(not used yet)")
