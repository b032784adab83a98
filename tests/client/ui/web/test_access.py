"""Who is served plain http, and whose address a limit counts. No socket is opened here."""

import ipaddress
from unittest.mock import Mock

import pytest
from aiohttp.test_utils import make_mocked_request

from clue_client.hosting.page import _urls
from clue_client.ui.web.access import AccessControl, TrustedProxy
from clue_protocol.errors import ClueError
from clue_server.limits import Limits
from clue_server.server import ServerSettings
from tests.live import refused

PROXY = TrustedProxy(ipaddress.ip_network("10.9.9.9"))


def address_of(peer, host="192.168.1.5:7655", scheme="http", **headers):
    headers = {"Host": host, **{name.replace("_", "-"): v for name, v in headers.items()}}
    request = make_mocked_request("GET", "/", headers).clone(remote=peer, scheme=scheme)
    return AccessControl(Limits(), [PROXY]).address_of(request)


@pytest.mark.parametrize(
    ("peer", "counted"),
    [
        ("127.0.0.1", "127.0.0.1"),
        ("::ffff:192.168.1.7", "192.168.1.7"),
        ("172.31.0.2", "172.31.0.2"),
        ("100.101.1.2", "100.101.1.2"),
        ("fd00::1:2", "fd00::/64"),
    ],
)
def test_plain_http_goes_to_loopback_and_private_addresses(peer, counted):
    assert address_of(peer) == counted


@pytest.mark.parametrize(
    "peer", ["203.0.113.9", "172.32.0.1", "::ffff:198.51.100.1", "2001:db8::1"]
)
def test_any_other_address_needs_tls(peer):
    with refused("not_allowed"):
        address_of(peer)
    with refused("not_allowed"):
        address_of(peer, X_Forwarded_For="192.168.1.7")
    assert address_of(peer, scheme="https")


def test_a_public_name_is_refused_over_plain_http_even_from_loopback():
    with refused("not_allowed"):
        address_of("127.0.0.1", "clue.example.org")
    assert address_of("127.0.0.1", "laptop.local:7655")


def test_only_a_trusted_proxy_names_the_browsers_address():
    forwarded = {"X_Forwarded_For": "10.0.0.1, 203.0.113.9"}
    assert address_of("10.9.9.9", "clue.example.org", **forwarded) == "203.0.113.9"
    assert address_of("10.9.9.8", **forwarded) == "10.9.9.8"
    with refused("not_allowed"):
        address_of("10.9.9.9", X_Forwarded_Proto="http", **forwarded)


def test_no_plain_link_is_given_for_a_public_address(monkeypatch, tmp_path):
    def links(*own, **settings):
        monkeypatch.setattr("clue_client.hosting.page.own_addresses", lambda _: own)
        listener = Mock(getsockname=lambda: ("::", 7655))
        return _urls(listener, ServerSettings(tmp_path, **settings), None)

    assert links("203.0.113.9", "192.168.1.5", "127.0.0.1") == ["http://192.168.1.5:7655"]
    assert links("203.0.113.9", "127.0.0.1") == ["http://127.0.0.1:7655"]
    assert links("203.0.113.9", cert=tmp_path) == ["https://203.0.113.9:7655"]
    with pytest.raises(ClueError, match="never served there over plain http"):
        links("203.0.113.9")
