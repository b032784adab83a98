"""Turns click's flags and the environment into typed settings, for the layers below."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, cast

import click

from clue_client import environment
from clue_client.invitations.browser_link import DEFAULT_PAGE_PORT
from clue_client.launch.settings import LaunchSettings
from clue_client.launch.solo_questions import ANY
from clue_client.storage.network import NetworkSettings
from clue_protocol.cards import Suspect
from clue_protocol.invite import read_invite
from clue_protocol.phrases import msg
from clue_server.limits import read_limits


def launch_settings(flags: Mapping[str, Any]) -> LaunchSettings:
    """Reads the flags of `flags.screen`, and for `clue host` those of `flags.network` and --on."""
    if "port" in flags:
        network = network_settings(flags)
    else:
        network = NetworkSettings(bind=flags.get("bind") or None)
    if flags.get("on") and (flags["internet"] or flags["tunnel"] is not None):
        raise click.UsageError(
            msg("With --on, give --internet or --tunnel to that server instead.")
        )
    return LaunchSettings(
        environment.default_profile(),
        name=flags.get("name"),
        default_name=environment.login_name(),
        help_level=flags.get("help_level"),
        line_mode=flags["text"],
        ascii_only=flags["ascii_only"] or not "✓".encode(sys.stdout.encoding or "ascii", "ignore"),
        discovery=environment.allows_discovery(),
        interactive=sys.stdin.isatty() and sys.stdout.isatty(),
        character=_read_character(flags["character"]) if flags.get("character") else None,
        server=read_invite(flags["on"]) if flags.get("on") else None,
        password=environment.password(),
        data=flags.get("data"),
        new_keys=flags.get("new_keys", False),
        network=network,
        browser=browser_port(flags) is not None,
        browser_port=flags.get("browser_port"),
        internet=flags.get("internet", False),
        tunnel=flags.get("tunnel"),
    )


def browser_port(flags: Mapping[str, Any]) -> int | None:
    """Returns the page's port from the flags of `flags.browser`, or None if there is no page."""
    port: int | None = flags.get("browser_port")
    if flags.get("browser") or flags.get("tunnel"):
        return DEFAULT_PAGE_PORT if port is None else port
    if port is not None:
        raise click.UsageError(msg("--browser-port needs --browser."))
    return None


def network_settings(flags: Mapping[str, Any]) -> NetworkSettings:
    """Reads the flags of `flags.network`."""
    if flags["tunnel"] == "":
        raise click.UsageError(msg("--tunnel takes cloudflared, ssh, or a command."))
    limits = read_limits(flags["limits"])
    limit_names = [pair.partition("=")[0] for pair in flags["limits"]]
    return NetworkSettings(
        bind=flags["bind"] or None,
        port=flags["port"],
        announce=not flags["no_announce"],
        public_address=flags["public_address"] or None,
        certificate_file=_absolute(flags["cert"]),
        key_file=_absolute(flags["key"]),
        tls=not flags["plain"],
        trusted_proxies=flags["proxies"],
        password_file=_absolute(flags["password_file"]),
        allow_rigged=flags["allow_rigged"],
        notify_hosts=flags["notify_hosts"],
        limits={name: getattr(limits, name) for name in limit_names},
    )


def _read_character(typed: str) -> Suspect | Literal["any"]:
    from clue_client.actions.moves import read_card_of  # which `clue serve` need not import

    return ANY if typed.strip().lower() == ANY else cast(Suspect, read_card_of("suspect", typed))


def _absolute(path: Path | None) -> str | None:
    return str(path.absolute()) if path else None
