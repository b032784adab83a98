"""The addresses that a turn alert may be sent to, and the request that each service takes.

An address is matched whole and then rebuilt from its parts, so no URL parser can find another host
in it. It is a secret: nothing here quotes one.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from clue_protocol.errors import Refusal
from clue_protocol.phrases import msg

NotifyHost = tuple[str, int | None]  # with no port, it is 80 for http and 443 for https

_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9._-]+|\[[0-9a-f:]+\])(:(?P<port>\d{1,5}))?(?P<path>/.*)",
    re.ASCII | re.IGNORECASE,
)
_PORTS = {"http": 80, "https": 443}
_SUPPRESS_EMBEDS = 1 << 2


class Body(NamedTuple):
    """What is posted to a service."""

    content_type: str
    data: bytes


def _for_ntfy(text: str) -> Body:
    return Body("text/plain; charset=utf-8", text.encode())


def _for_discord(text: str) -> Body:
    fields = {"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    return Body("application/json", json.dumps(fields).encode())


def _for_slack(text: str) -> Body:
    fields = {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    return Body("application/json", json.dumps(fields).encode())


class Service(NamedTuple):
    """Where a service takes messages, in what form, and how quickly."""

    path: str  # a pattern
    path_to_call: str  # made of that pattern's groups
    body: Callable[[str], Body]
    per_second: float = 5  # for the whole server, after a first burst


_OWN_NTFY = Service(r"/([\w-]{1,64})/?", r"/\1", _for_ntfy)
_SERVICES = {
    "ntfy.sh": _OWN_NTFY._replace(per_second=1 / 5),
    # Without `wait`, Discord says yes even to a message that it does not keep.
    "discord.com": Service(
        r"/api(?:/v\d+)?/webhooks/(\d+/[\w-]+)/?(?:\?wait=\w+)?",
        r"/api/webhooks/\1?wait=true",
        _for_discord,
    ),
    "hooks.slack.com": Service(r"/services/(\w+/\w+/\w+)/?", r"/services/\1", _for_slack),
}
_OTHER_NAMES = dict.fromkeys(
    ("discordapp.com", "ptb.discord.com", "canary.discord.com"), "discord.com"
)


@dataclass(frozen=True)
class Endpoint:
    """An address that may be called. All spellings of one address are equal."""

    host: str
    url: str = field(repr=False)
    service: Service = field(repr=False)


def read_endpoint(url: str, notify_hosts: Collection[NotifyHost]) -> Endpoint:
    """Returns where a player's address leads. Raises `Refusal` if the server may not call it."""
    if found := _URL.fullmatch(url):
        scheme, host = found["scheme"].lower(), found["host"].lower()
        port = int(found["port"] or _PORTS[scheme])
        is_usual_port, service = port == _PORTS[scheme], None
        if scheme == "https" and is_usual_port and _OTHER_NAMES.get(host, host) in _SERVICES:
            host = _OTHER_NAMES.get(host, host)
            service = _SERVICES[host]
        elif any(
            name == host.strip("[]") and (port == allowed if allowed else is_usual_port)
            for name, allowed in notify_hosts
        ):
            service = _OWN_NTFY
        if service and (path := re.fullmatch(service.path, found["path"], re.ASCII)):
            origin = f"{scheme}://{host}" if is_usual_port else f"{scheme}://{host}:{port}"
            return Endpoint(host, origin + path.expand(service.path_to_call), service)
    raise Refusal(
        "not_allowed",
        msg(
            "Alerts cannot go to that address. Give an ntfy topic, or the whole link of a Discord "
            "or Slack webhook, which begins with https."
        ),
    )


def plain_name(name: str) -> str:
    """Returns a name without the punctuation that could make a mention, markup or a link of it."""
    kept = re.sub(r"[^a-zA-Z0-9'\-\x80-\U0010ffff]|。", " ", unicodedata.normalize("NFKC", name))
    return " ".join(kept.split()) or "?"
