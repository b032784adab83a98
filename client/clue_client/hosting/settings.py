"""Turns a host's choices about the network into the settings of a server."""

import ipaddress
from pathlib import Path

from clue_client.storage.network import NetworkSettings
from clue_client.text.catalogues import best_language
from clue_client.text.translator import translator_for
from clue_protocol.decoding import decode_text
from clue_protocol.errors import Unreadable
from clue_protocol.invite import DEFAULT_PORT, read_address
from clue_protocol.phrases import msg
from clue_server.limits import read_limits
from clue_server.server import ServerSettings
from clue_server.turn_alerts.services import NotifyHost


def server_settings(network: NetworkSettings, data: Path, password: str | None) -> ServerSettings:
    """Returns a server's settings, or raises `Unreadable` if the choices do not fit together.

    A password file wins over `password`.
    """
    plain, certificate, key = not network.tls, network.certificate_file, network.key_file
    if plain and (certificate or not network.public_address):
        raise Unreadable(msg("--plain needs --public-address, the proxy's, and takes no --cert."))
    if key and not certificate:
        raise Unreadable(msg("--key needs --cert."))
    try:
        proxies = tuple(ipaddress.ip_network(proxy, False) for proxy in network.trusted_proxies)
    except ValueError:
        raise Unreadable(msg("--trusted-proxy takes an address, or a network.")) from None
    if network.password_file:
        password = decode_text(Path(network.password_file).read_bytes()).strip()
        if not password:
            raise Unreadable(msg("There is no password in {file}.", file=network.password_file))
    return ServerSettings(
        data=data,
        # Without TLS, only a proxy on this computer should reach us, unless we are told otherwise.
        bind=network.bind or ("127.0.0.1" if plain else None),
        port=DEFAULT_PORT if network.port is None else network.port,
        announce=network.announce,
        public_address=network.public_address,
        cert=Path(certificate) if certificate else None,
        key=Path(key) if key else None,
        plain=plain,
        trusted_proxies=proxies,
        password=password,
        allow_rigged=network.allow_rigged,
        notify_hosts=tuple(map(_read_notify_host, network.notify_hosts)),
        translate=translate_alert,
        # Read again, since these may come from a file.
        limits=read_limits(f"{name}={number}" for name, number in network.limits.items()),
    )


def translate_alert(text: str, language: str) -> str:
    """Translates a turn alert for the server, which has no catalogues of its own."""
    return translator_for(best_language([language]))(text)


def _read_notify_host(typed: str) -> NotifyHost:
    host, port = read_address(typed, 443)
    return host, port if typed.endswith(f":{port}") else None
