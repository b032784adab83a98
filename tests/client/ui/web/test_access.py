"""Who is served plain http, and whose address a limit counts. No socket is opened here."""

import asyncio
import ipaddress
from unittest.mock import Mock

import pytest
from aiohttp.test_utils import make_mocked_request

from clue_client.hosting.page import _urls
from clue_client.ui.web.access import AccessControl, TrustedProxy, is_same_origin
from clue_protocol.errors import ClueError
from clue_server.limits import AllowanceByAddress, Limits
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


@pytest.mark.parametrize("host", ["[", "", ":7655"])
def test_a_host_header_that_names_nothing_is_refused_over_plain_http(host):
    with refused("not_allowed"):
        address_of("127.0.0.1", host)


def test_a_trusted_proxy_may_pass_on_plain_http_from_nearby():
    forwarded = {"X_Forwarded_For": "192.168.1.7", "X_Forwarded_Proto": "http"}
    assert address_of("10.9.9.9", "clue.example.org", **forwarded) == "192.168.1.7"
    assert address_of("10.9.9.9") == "10.9.9.9"


@pytest.mark.parametrize(
    ("origin", "is_same"),
    [
        ("http://clue.test", True),
        ("HTTPS://CLUE.test", True),
        ("https://public.test", True),
        ("http://clue.test.elsewhere.test", False),
        ("https://clue.test:8443", False),
        ("https://public.test.elsewhere.test", False),
        ("https://notclue.test", False),
        ("https://clue.tes", False),
        ("", False),
    ],
)
def test_an_origin_must_match_whole_and_not_merely_begin_like_the_host(origin, is_same):
    request = make_mocked_request("GET", "/socket", {"Host": "Clue.test", "Origin": origin})
    assert is_same_origin(request, ["https://public.test"]) is is_same


@pytest.mark.parametrize(
    ("peer", "tls", "named", "counted"),
    [
        ("203.0.113.9", None, ["10.0.0.1"], None),
        ("203.0.113.9", object(), ["10.0.0.1"], "203.0.113.9"),
        ("10.9.9.9", None, ["203.0.113.9"], "203.0.113.9"),
        ("10.9.9.9", None, [], "10.9.9.9"),
    ],
)
def test_a_terminal_is_relayed_only_over_tls_or_from_a_trusted_proxy(peer, tls, named, counted):
    transport = Mock(get_extra_info={"peername": (peer, 1), "sslcontext": tls}.get)
    access = AccessControl(Limits(), [PROXY])
    assert access.address_to_relay(transport, lambda _: named) == counted


def test_new_players_are_limited_by_address():
    access = AccessControl(Limits(browsers_per_address=1), [])
    access.count_newcomer("10.0.0.1")
    access.count_newcomer("10.0.0.2")
    with refused("limit"):
        access.count_newcomer("10.0.0.1")


def test_a_closed_page_makes_room_for_another():
    access = AccessControl(Limits(browsers_per_address=1, browsers=1), [])
    with access.counting_browser("10.0.0.1"), refused("limit"):
        access.counting_browser("10.0.0.1").__enter__()
    with access.counting_browser("10.0.0.1"):
        pass


def test_a_seat_code_weighs_as_much_as_four_wrong_codes():
    access = AccessControl(Limits(wrong_codes_per_minute=5), [])
    access.count_seat_code("10.0.0.1")
    access.count_seat_code("10.0.0.1")
    with refused("limit"):
        access.count_seat_code("10.0.0.1")


def test_only_so_many_addresses_are_remembered(monkeypatch):
    monkeypatch.setattr("clue_server.limits._MOST_ADDRESSES", 2)
    allowance = AllowanceByAddress(1, 3600)
    assert all(map(allowance.take, "abc"))
    assert [*map(allowance.is_spent, "abc")] == [False, True, True]


async def test_others_run_while_an_address_waits_to_tap():
    access, ran = AccessControl(Limits(taps_per_second=20), []), []
    for _ in range(81):  # 80 may come at once
        asyncio.get_running_loop().call_soon(ran.append, "other")
        await access.wait_for_turn("10.0.0.1")
        assert ran.pop() == "other"
