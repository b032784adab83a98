"""The settings with which one person's client starts."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from clue_client.storage.network import NetworkSettings
from clue_client.storage.profile import Profile
from clue_client.storage.settings import HelpLevel
from clue_protocol.cards import Suspect
from clue_protocol.invite import Invite


@dataclass(frozen=True)
class LaunchSettings:
    """One person's profile, and what their flags and environment chose for this run."""

    profile: Profile
    name: str | None = None  # with none, the remembered one is used, or one is asked for
    default_name: str = "Player"  # for someone who has never given one
    help_level: HelpLevel | None = None
    line_mode: bool = False
    ascii_only: bool = False
    discovery: bool = False  # whether to look for tables on the LAN
    interactive: bool = False  # a person is there to answer questions, and not a script
    may_sleep: bool = False  # a phone may, so a request for a seat outlasts this client
    gives_share: bool = True  # of each game's seed
    character: Suspect | Literal["any"] | None = None  # against bots
    browser: bool = False  # whether to serve the table's page at once
    browser_port: int | None = None  # 0 for any free one

    # For a host:
    server: Invite | None = None  # open the table there, not on a server in this process
    password: str | None = field(default=None, repr=False)
    data: Path | None = None  # with none, a free folder in the profile
    new_keys: bool = False  # in place of any that the data folder has lost
    internet: bool = False  # ask the router for a port
    tunnel: str | None = None  # start this one
    network: NetworkSettings = field(default_factory=NetworkSettings)
