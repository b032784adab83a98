"""The ways by which other people can reach one table."""

from dataclasses import dataclass, field

from clue_client.invitations.browser_link import BrowserLink
from clue_client.invitations.internet import InternetAccess
from clue_protocol.invite import Invite


@dataclass(kw_only=True)
class WaysIn:
    """A table's invites, and the page, router and tunnel that this process can open for it."""

    invites: list[Invite] = field(default_factory=list)  # to hand out; none in a game against bots
    hosting: bool = False  # friends are playing on this process's server
    browser: BrowserLink | None = None  # where this process can serve the table's page
    server_link: str | None = None  # to the table, on the page of a server that stays on
    internet: InternetAccess | None = None  # for a host; it keeps `invites` up to date

    @property
    def best_link(self) -> str | None:
        """Returns the link to send to friends: the server's, which outlasts this process."""
        return self.server_link or next(iter(self.browser.links if self.browser else ()), None)

    @property
    def shows_link(self) -> bool:
        """Says whether to begin with the page's link: not if a tunnel will bring a better one."""
        is_served = bool(self.browser and self.browser.page)
        return is_served and not (self.internet and self.internet.tunnel.task)
