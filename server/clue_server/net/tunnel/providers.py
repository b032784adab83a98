"""The tunnel programs: how each is started, where it prints its address, and how it names guests.

Cloudflare's flags and output are from cloudflared's source (quick_tunnel.go, ingress.go), and its
header from https://developers.cloudflare.com/fundamentals/reference/http-headers/. localhost.run's
flags and headers are from its documents, https://github.com/localhost-run/site. Those do not show
the line that gives the address, so that is taken from what its users quote.
"""

import os
import re
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from clue_protocol.errors import ClueError
from clue_protocol.phrases import msg
from clue_protocol.text import quoted

_ORIGIN = r"https://([a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]+)?|\[[0-9a-f:]+\](?::[0-9]+)?)"


@dataclass(frozen=True)
class TunnelProvider:
    """A tunnel's program, and who stands at its far end."""

    name: str  # of the service that the game passes through
    command: tuple[str, ...]  # with {port} for the local port
    address_pattern: str = _ORIGIN  # the group that matches is HOST or HOST:PORT
    address_may_change: bool = False  # while it runs, and then it prints the new one
    # A resolver remembers a missing name for up to half an hour, so nobody may look one up early.
    ready_line: str = ""  # what it prints once the address can begin to exist, if that is later
    settling_seconds: float = 0  # after that, before the address is first tried
    forwarding_headers: tuple[str, ...] = ("X-Forwarded-For",)
    withheld_variables: tuple[str, ...] = ()  # prefixes of those that the program must not obey

    def command_for(self, port: int) -> list[str]:
        return [word.replace("{port}", str(port)) for word in self.command]

    def environment(self) -> dict[str, str]:
        """Returns our environment, without the variables that would configure the program."""
        withheld = self.withheld_variables
        return {name: value for name, value in os.environ.items() if not name.startswith(withheld)}

    def address_in(self, line: str) -> str | None:
        found = re.search(self.address_pattern, line, re.IGNORECASE | re.ASCII)
        return found[found.lastindex or 0] if found else None


# A real file, since Git's ssh for Windows refuses the null device.
_EMPTY_CONFIG = str(Path(__file__).with_name("empty.yml"))
# cloudflared lets its user's config file and variables win over --url, and would then publish
# some other service of theirs at our address. So it is given neither.
CLOUDFLARED = TunnelProvider(
    "Cloudflare",
    (
        *("cloudflared", "tunnel", "--config", _EMPTY_CONFIG, "--no-autoupdate"),
        *("--protocol", "http2"),  # or it would use only UDP, which many networks block
        *("--url", "http://127.0.0.1:{port}"),
    ),
    # The address is printed in a box of `|`. Other lines link to the terms, the manual or the API.
    rf"\|\s+{_ORIGIN}/?\s+\||https://(?!api\.)([a-z0-9-]+\.trycloudflare\.com)",
    ready_line="Registered tunnel connection",
    settling_seconds=8,  # the longest that its users have seen a name take
    forwarding_headers=("CF-Connecting-IP",),
    withheld_variables=("TUNNEL_", "NO_TLS_VERIFY"),
)
_SSH_OPTIONS = (
    "StrictHostKeyChecking=accept-new",
    "BatchMode=yes",  # it must never ask on the player's terminal
    "PubkeyAuthentication=no",  # the provider has no need of the person's keys
    "ExitOnForwardFailure=yes",
    "ConnectTimeout=15",
    "ServerAliveInterval=20",
)
LOCALHOST_RUN = TunnelProvider(
    "localhost.run",
    (
        # With no config file, the person's or the system's: one might forward ports or the agent.
        *("ssh", "-T", "-F", _EMPTY_CONFIG),
        *(word for option in _SSH_OPTIONS for word in ("-o", option)),
        *("-R", "80:127.0.0.1:{port}", "nokey@localhost.run", "--", "--inject-http-proxy-headers"),
    ),
    rf"tunneled with tls termination, {_ORIGIN}",
    address_may_change=True,
    forwarding_headers=("X-Forwarded-For", "X_Forwarded_For"),  # its docs use both spellings
)
_BY_PROGRAM = {"cloudflared": CLOUDFLARED, "ssh": LOCALHOST_RUN}


def installed_programs() -> list[str]:
    """Lists the tunnel programs that are installed, the best first."""
    return [program for program in _BY_PROGRAM if shutil.which(program)]


def choose_provider(choice: str | None) -> TunnelProvider:
    """Returns the provider that --tunnel names or, if it names none, the first one installed."""
    if choice is None:
        if programs := installed_programs():
            return _BY_PROGRAM[programs[0]]
        raise ClueError(msg("A tunnel needs cloudflared or ssh, and neither is installed."))
    provider = _BY_PROGRAM.get(choice) or TunnelProvider(
        msg("the tunnel's provider"), _words(choice)
    )
    if not shutil.which(program := provider.command[0]):
        raise ClueError(
            msg(
                "Cannot start the tunnel: no program {program} is installed.",
                program=quoted(program),
            )
        )
    return provider


def _words(command: str) -> tuple[str, ...]:
    """Splits a command as a shell would, though no shell is run."""
    if sys.platform == "win32":
        command = command.replace("\\", "\\\\")  # there they separate folders
    try:
        if words := shlex.split(command):
            return tuple(words)
    except ValueError:
        raise ClueError(msg("The command for --tunnel has a quote that is not closed.")) from None
    raise ClueError(msg("--tunnel takes cloudflared, ssh, or a command."))
