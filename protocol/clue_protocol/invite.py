"""Invites: where a table is, and how to know that the server there is the right one."""

import base64
import hashlib
import ipaddress
import re
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Literal

from clue_protocol.errors import Unreadable
from clue_protocol.phrases import msg
from clue_protocol.seat_code import read_seat_code
from clue_protocol.text import quoted

DEFAULT_PORT = 7654
CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"  # no I, O, 0 or 1
CODE_LENGTH = 12
_LONGEST = 1000

Reach = Literal["computer", "network", "private network", "anywhere"]

_ADDRESS = r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<host>[a-z0-9_.-]+))(?::(?P<port>[0-9]{1,9}))?"
_INVITE = re.compile(
    rf"(?:(?P<scheme>clue|wss)://)?(?:(?P<fingerprint>[^@/]*)@)?{_ADDRESS}"
    r"(?:/(?P<code>[a-z0-9]*)(?:/(?P<seat_code>[a-z0-9]{4}-[a-z0-9]{4}))?/?)?",
    re.IGNORECASE | re.ASCII,
)
_SCHEME = re.compile(r"(c\s*l\s*u\s*e|w\s*s\s*s)\s*:\s*/\s*/", re.IGNORECASE)  # even if wrapped
_FINGERPRINT = re.compile(r"(?:\s*[a-z2-7]){26}(?![a-z0-9])", re.IGNORECASE | re.ASCII)
_NEVER_IN_AN_INVITE = re.compile(r"[^\w.:/@\[\]-]")
_PAGE_LINK = re.compile(rf"https?://\S+#[a-z0-9]{{{CODE_LENGTH}}}", re.IGNORECASE)
_WRAPPING = "\"'`<>().,;!“”‘’«»„"
_TAILSCALE = (ipaddress.ip_network("100.64.0.0/10"), ipaddress.ip_network("fd7a:115c:a1e0::/48"))


@dataclass(frozen=True)
class Invite:
    """A server's address, a table's code, and how to check the server.

    `clue://` pins a key, `wss://` trusts the authorities, and a bare address does neither.
    `wss://…#FINGERPRINT` does both: the authorities vouch for a tunnel, and the key for the server.
    """

    host: str
    port: int
    code: str = ""
    fingerprint: str | None = None
    authorities: bool = False
    # From the end of a seat's link. It is a secret, so `str` leaves it out.
    seat_code: str | None = field(default=None, repr=False)

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def https_url(self) -> str:
        """The URL of a page at the same address."""
        return f"https://{self.address.removesuffix(':443')}"

    @property
    def bare(self) -> bool:
        """Whether it is only an address, with no way to check the server."""
        return not (self.fingerprint or self.authorities)

    @property
    def is_pinned_in_tunnel(self) -> bool:
        """Says whether the pinned connection travels inside a WebSocket to this address."""
        return bool(self.fingerprint and self.authorities)

    @property
    def reach(self) -> Reach:
        """How far away a guest can be for the address to work."""
        try:
            address = ipaddress.ip_address(self.host)
        except ValueError:
            if self.host == "localhost":
                return "computer"
            if self.host.endswith(".ts.net"):
                return "private network"
            local = "." not in self.host or self.host.endswith((".local", ".lan", ".home.arpa"))
            return "network" if local else "anywhere"
        if address.is_loopback:
            return "computer"
        if any(address in network for network in _TAILSCALE):
            return "private network"
        return "anywhere" if address.is_global else "network"

    def to(self, code: str) -> "Invite":
        """Returns the invite to the table with this code on the same server."""
        return replace(self, code=code, seat_code=None)

    def __str__(self) -> str:
        place = f"{self.address}/{self.code}" if self.code else self.address
        if self.is_pinned_in_tunnel:
            return f"wss://{place}#{self.fingerprint}"
        if self.fingerprint:
            return f"clue://{self.fingerprint}@{place}"
        return f"wss://{place}" if self.authorities else place


def read_invite(pasted: str) -> Invite:
    """Reads an invite as a chat program leaves it: quoted, wrapped, or among other words."""
    if len(pasted) > _LONGEST:
        raise Unreadable(
            msg("An invite has at most {most} characters. Paste only the invite.", most=_LONGEST)
        )
    text = re.sub(r"[\u200b-\u200f\u2060\ufeff\xad]", "", pasted)
    if start := _SCHEME.search(text):
        text = text[start.start() :]
    text, after_hash = _take_fingerprint(text)
    found = _find_invite(text)
    if not found or not (found["scheme"] or found["port"] or found["code"]):
        if _PAGE_LINK.search(text):
            raise Unreadable(
                msg(
                    "That link is for a browser: open it in one to play there. To play in a "
                    "terminal, ask the host for the invite that begins with clue:// or wss://, "
                    "and use that instead. The host finds it in the table's menu."
                )
            )
        raise Unreadable(
            msg(
                "{pasted} is not an invite. One begins with clue:// or wss://. "
                "Ask the host to send theirs again.",
                pasted=quoted(pasted),
            )
        )
    scheme, fingerprint = (found["scheme"] or "").lower(), (found["fingerprint"] or "").upper()
    if (scheme == "clue" or fingerprint) and not re.fullmatch("[A-Z2-7]{26}", fingerprint):
        raise Unreadable(
            msg(
                "The part of the invite before the @ must be 26 letters and digits. Copy "
                "the whole invite again."
            )
        )
    host, port = _host_and_port(found, 443 if scheme == "wss" else DEFAULT_PORT)
    authorities = scheme == "wss" and not fingerprint
    code, seat_code = (found["code"] or "").upper(), read_seat_code(found["seat_code"] or "")
    return Invite(host, port, code, fingerprint or after_hash, authorities, seat_code)


def _take_fingerprint(text: str) -> tuple[str, str | None]:
    """Returns the text without a `wss://` invite's `#FINGERPRINT`, and that fingerprint.

    A damaged one is refused: to pass over it would let the tunnel's provider read the game.
    """
    before, sign, after = text.replace("%23", "#").partition("#")
    head = _INVITE.fullmatch("".join(before.split()))
    if not (sign and head and (head["scheme"] or "").lower() == "wss"):
        return text, None
    if len(head["code"] or "") > CODE_LENGTH:  # other words stand between the invite and the sign
        return text, None
    if not (found := _FINGERPRINT.match(after)):
        raise Unreadable(
            msg(
                "The part of the invite after the # must be 26 letters and digits. Copy "
                "the whole invite again."
            )
        )
    return head[0] + after[found.end() :], "".join(found[0].split()).upper()


def _find_invite(text: str) -> re.Match[str] | None:
    """Matches the invite with which the text begins.

    White space may be a line break inside the invite, or the end of the invite. So the longest run
    of words that ends in a table code of the full length is taken.
    """
    words = text.split() or [""]
    *shorter, whole = [_INVITE.fullmatch(run.strip(_WRAPPING)) for run in accumulate(words)]
    if not _SCHEME.match(text):
        return whole
    before_punctuation = _INVITE.fullmatch(_NEVER_IN_AN_INVITE.split(words[0])[0].rstrip(".:"))
    for found in (whole, *reversed(shorter), before_punctuation):
        if found and len(found["code"] or "") == CODE_LENGTH:
            return found
    return whole or before_punctuation


def read_address(typed: str, default_port: int) -> tuple[str, int]:
    """Reads HOST or HOST:PORT. Raises `Unreadable` for anything else."""
    bracketed = f"[{typed}]" if typed.count(":") > 1 and "[" not in typed else typed
    found = re.fullmatch(_ADDRESS, bracketed, re.IGNORECASE | re.ASCII)
    if not found:
        raise Unreadable(
            msg("{typed} is not an address. Give HOST or HOST:PORT.", typed=quoted(typed))
        )
    return _host_and_port(found, default_port)


def _host_and_port(found: re.Match[str], default_port: int) -> tuple[str, int]:
    host, port = (found["ipv6"] or found["host"]).lower(), int(found["port"] or default_port)
    if not 0 < port < 65536:
        raise Unreadable(msg("There is no port {port}: ports run from 1 to 65535.", port=port))
    try:
        ipaddress.IPv6Address(host) if found["ipv6"] else host.encode("idna")
    except ValueError:
        raise Unreadable(
            msg("{host} is not a host's name or address.", host=quoted(host))
        ) from None
    return host, port


def fingerprint_of(certificate_der: bytes) -> str:
    """Returns the hash of a certificate's public key, as an invite writes it."""
    from cryptography import x509  # slow to import, and only a connection needs it
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = x509.load_der_x509_certificate(certificate_der).public_key()
    digest = hashlib.sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo))
    return base64.b32encode(digest.digest()[:16]).decode().rstrip("=")
