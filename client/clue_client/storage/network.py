"""How a host's server listens, in the form in which a seat file keeps it."""

from typing import Any, Self

import msgspec
from msgspec import Struct


class NetworkSettings(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a host chose for their server. A field at its default was not chosen.

    The names of the fields are a stored format. Paths are absolute, and no password is here.
    """

    bind: str | None = None
    port: int | None = None  # 0 for any free one
    announce: bool = True
    public_address: str | None = None
    certificate_file: str | None = None
    key_file: str | None = None
    tls: bool = True
    trusted_proxies: tuple[str, ...] = ()
    password_file: str | None = None
    allow_rigged: bool = False
    notify_hosts: tuple[str, ...] = ()
    limits: dict[str, int | float] = {}

    def overridden_by(self, newer: "NetworkSettings") -> Self:
        """Returns these settings, overridden by all that was chosen in `newer`."""
        chosen = msgspec.to_builtins(self) | msgspec.to_builtins(newer)
        return msgspec.convert(chosen, type(self))


def from_version_1(flags: dict[str, Any]) -> NetworkSettings:
    """Reads the `flags` of a version 1 seat file, which bear the command line's names."""
    pairs = (pair.partition("=") for pair in flags.get("limits", ()))
    limits = {name: float(number) for name, _, number in pairs}
    return NetworkSettings(
        bind=flags.get("bind"),
        port=flags.get("port"),
        announce=not flags.get("no_announce"),
        public_address=flags.get("public_address"),
        certificate_file=flags.get("cert"),
        key_file=flags.get("key"),
        tls=not flags.get("plain"),
        trusted_proxies=tuple(flags.get("proxies", ())),
        password_file=flags.get("password_file"),
        allow_rigged=flags.get("allow_rigged", False),
        limits={name: int(n) if n.is_integer() else n for name, n in limits.items()},
    )
