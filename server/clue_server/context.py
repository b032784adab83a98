"""What all of a server's tables have in common."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom

from clue_protocol.bot import Think
from clue_protocol.hashes import RefereeKey
from clue_protocol.invite import Invite
from clue_protocol.wire.messages import Lobby
from clue_server.clock import RunningClock
from clue_server.counts import Counts
from clue_server.limits import Limits
from clue_server.referee.settings import RefereeSettings
from clue_server.store.sqlite import Store
from clue_server.turn_alerts.sender import AlertSender


@dataclass(frozen=True)
class ServerContext:
    """The store, key, limits and other things that all of a server's tables share."""

    store: Store
    key: RefereeKey
    invite: Invite
    think: Think
    limits: Limits
    allow_rigged: bool = False
    # Given the id of a table's listing and its lobby, or None to withdraw it.
    announce: Callable[[str, Lobby | None], None] | None = None
    started: float = field(default_factory=time.monotonic)
    public_invites: list[Invite] = field(default_factory=list)  # by the router or a tunnel, if open
    page_urls: list[str] = field(default_factory=list)  # of its own page, if any; the best first
    counts: Counts = field(default_factory=Counts)
    random: Random = field(default_factory=SystemRandom)
    clock: RunningClock = field(default_factory=RunningClock)
    alerts: AlertSender = field(default_factory=AlertSender)

    def uptime(self) -> float:
        return time.monotonic() - self.started

    @property
    def referee_settings(self) -> RefereeSettings:
        return RefereeSettings(
            self.key,
            self.limits,
            self.random,
            time.time,
            self.uptime,
            self.allow_rigged,
            can_announce=self.announce is not None,
            running_time=self.clock.now,
        )

    @property
    def best_invite(self) -> Invite:
        """The invite that guests are given to pass on, which is a public one if there is any."""
        is_public = self.invite.reach == "anywhere" and ":" not in self.invite.host
        return self.public_invites[0] if self.public_invites and not is_public else self.invite
