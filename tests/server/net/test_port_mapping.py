"""Routers that are odd or hostile, as stand-ins on loopback. A real one is in tests/games."""

import asyncio
import re
import socket
import struct
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from ipaddress import IPv4Address, IPv6Address
from types import SimpleNamespace

import pytest
from aiohttp import web

from clue_client.hosting.left_ports import close_left_ports
from clue_client.storage.profile import Profile
from clue_server.data_folder import claim
from clue_server.net.port_mapping import gateway as routes
from clue_server.net.port_mapping import mapper
from clue_server.net.port_mapping.gateway import Gateway
from clue_server.net.port_mapping.left_open import RECORD
from clue_server.net.port_mapping.mapping import Mapping, NoMapping

OUTER = IPv4Address("192.0.1.1")
SERVICE = "urn:schemas-upnp-org:service:WANIPConnection:1"
ENTRY = ("NewRemoteHost", "NewExternalPort", "NewProtocol")
LEASE = ("InternalPort", "InternalClient", "Enabled", "PortMappingDescription", "LeaseDuration")
ACTIONS = {
    "GetExternalIPAddress": {"NewExternalIPAddress": "out"},
    "AddPortMapping": dict.fromkeys([*ENTRY, *(f"New{name}" for name in LEASE)], "in"),
    "DeletePortMapping": dict.fromkeys(ENTRY, "in"),
    "GetSpecificPortMappingEntry": dict.fromkeys(ENTRY, "in")
    | dict.fromkeys(("NewInternalClient", "NewInternalPort"), "out"),
}
TYPES = {
    **dict.fromkeys(("NewExternalPort", "NewInternalPort", "NewLeaseDuration"), "ui4"),
    "NewEnabled": "boolean",
}


class Responder(asyncio.DatagramProtocol):
    def __init__(self, answer):
        self.answer, self.requests, self.replies_by = answer, [], None

    def connection_made(self, transport):
        self.replies_by = transport

    def datagram_received(self, data, sender):
        self.requests.append(data)
        for packet in self.answer(data):
            self.replies_by.sendto(packet, sender)


class StandIn:
    """A gateway on loopback, whose answers a test sets."""

    def __init__(self, data):
        self.data, self.identity, self.other_service = data, "uuid:home", ""
        self.forwarded = {}  # by UPnP: the address and port that each outer port leads to
        self.pcp, self.ssdp = Responder(lambda _: []), Responder(lambda _: [])
        self.calls, self.upnp_error = [], lambda call: None

    async def start(self, stack):
        loop, ports = asyncio.get_running_loop(), []
        for responder in (self.pcp, self.ssdp):
            listening = loop.create_datagram_endpoint(lambda it=responder: it, ("127.0.0.1", 0))
            transport, _ = await listening
            stack.callback(transport.close)
            ports.append(transport.get_extra_info("sockname")[1])
        self.gateway = Gateway("127.0.0.1", "127.0.0.1", *ports, ssdp_group="127.0.0.1")
        http = await loop.create_server(web.Server(self._respond), "127.0.0.1", 0)
        stack.callback(http.close)
        self.http_port = http.sockets[0].getsockname()[1]

    def speak_upnp(self, host="127.0.0.1", path="device"):
        found = f"ST: InternetGatewayDevice\r\nLOCATION: http://{host}:{self.http_port}/{path}\r\n"
        self.ssdp.answer = lambda _: [f"HTTP/1.1 200 OK\r\n{found}\r\n".encode()]

    async def _respond(self, request):
        self.calls.append(request.path)
        match request.path:
            case "/device" | "/huge":
                padding = " " * (300_000 if request.path == "/huge" else 0)
                return web.Response(
                    text='<root xmlns="urn:schemas-upnp-org:device-1-0"><device>'
                    f"<UDN>{self.identity}</UDN><serviceList>{self.other_service}"
                    f"<service><serviceType>{SERVICE}</serviceType><SCPDURL>/service</SCPDURL>"
                    f"<controlURL>/call</controlURL></service></serviceList></device></root>{padding}"
                )
            case "/service":
                return web.Response(text=service_description())
            case "/missing":
                raise web.HTTPNotFound
            case "/redirect":
                raise web.HTTPFound("/device")
            case "/nonsense":
                return web.Response(body=b"<a>\xff\x1b[2J")
        action, call = request.headers["SOAPAction"].strip('"').split("#")[1], await request.text()
        self.calls.append(call)
        code, answer = self._carry_out(action, call)
        status, body = 200, f'<u:{action}Response xmlns:u="{SERVICE}">{answer}</u:{action}Response>'
        if code:
            error = f'<errorCode xmlns="urn:schemas-upnp-org:control-1-0">{code}</errorCode>'
            status, body = 500, f"<s:Fault><detail>{error}</detail></s:Fault>"
        envelope = '<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/">'
        return web.Response(status=status, text=f"{envelope}<s:Body>{body}</s:Body></s:Envelope>")

    def _carry_out(self, action, call):
        """Returns an error's code, if any, and the answer's XML."""
        if action == "GetExternalIPAddress":
            return None, f"<NewExternalIPAddress>{OUTER}</NewExternalIPAddress>"
        given = dict(re.findall(r"<New(\w+)>([^<]*)<", call))
        outer = int(given["ExternalPort"])
        if action == "AddPortMapping":
            if not (code := self.upnp_error(call)):
                self.forwarded[outer] = given["InternalClient"], given["InternalPort"]
            return code, ""
        if outer not in self.forwarded:
            return 714, ""
        if action == "DeletePortMapping":
            del self.forwarded[outer]
            return None, ""
        entry = "<NewInternalClient>{}</NewInternalClient><NewInternalPort>{}</NewInternalPort>"
        return None, entry.format(*self.forwarded[outer])

    @asynccontextmanager
    async def mapping(self, bind="0.0.0.0"):
        """Gives a function that waits for the mapper's next report."""
        reports = asyncio.Queue()

        async def run():
            try:
                await mapper.PortMapper(bind, 7654, bytes(12), self.data, lambda: self.gateway).run(
                    reports.put_nowait
                )
            except NoMapping as problem:
                reports.put_nowait(problem)

        task = asyncio.create_task(run())
        yield reports.get
        task.cancel()
        await asyncio.wait([task])

    async def outcome(self, **keywords):
        async with self.mapping(**keywords) as next_report:
            return await next_report()


def service_description():
    actions = "".join(
        f"<action><name>{action}</name><argumentList>"
        + "".join(
            f"<argument><name>{name}</name><direction>{direction}</direction>"
            f"<relatedStateVariable>{name}</relatedStateVariable></argument>"
            for name, direction in arguments.items()
        )
        + "</argumentList></action>"
        for action, arguments in ACTIONS.items()
    )
    variables = "".join(
        f"<stateVariable><name>{name}</name><dataType>{TYPES.get(name, 'string')}</dataType>"
        "</stateVariable>"
        for name in {name for arguments in ACTIONS.values() for name in arguments}
    )
    return (
        f'<scpd xmlns="urn:schemas-upnp-org:service-1-0"><actionList>{actions}</actionList>'
        f"<serviceStateTable>{variables}</serviceStateTable></scpd>"
    )


def by_pcp(address=OUTER, port=7654, seconds=600, result=0, nonce=None):
    def answer(request):
        if request[0] != 2:
            return []
        header = struct.pack("!BBxBI16x", 2, 0x80 | request[1], result * request[1], seconds)
        outer = struct.pack("!H", port) + IPv6Address(f"::ffff:{address}").packed
        mapping = (nonce or request[24:36]) + request[36:42] + outer
        return [header + mapping if request[1] else header]

    return answer


@pytest.fixture
async def router(monkeypatch, tmp_path):
    (data := tmp_path / "hosted/host-1").mkdir(parents=True)
    monkeypatch.setattr(mapper, "ANSWER_SECONDS", 20)
    monkeypatch.setattr(mapper, "TELLING_SECONDS", 100)
    async with AsyncExitStack() as stack:
        await (router := StandIn(data)).start(stack)
        yield router


@pytest.fixture
def impatient(router, monkeypatch):
    """For a test that waits for silence."""
    monkeypatch.setattr(mapper, "ANSWER_SECONDS", 0.5)


def says_no_to_both(request):
    """To PCP and NAT-PMP: that it has neither version."""
    return [struct.pack("!BBH4x", 9, 0x80 | request[1], 1)]


async def test_the_port_that_was_given_is_asked_for_again_and_removed_at_the_end(
    router, monkeypatch
):
    monkeypatch.setattr(mapper, "CHECK_SECONDS", 0)
    router.pcp.answer = by_pcp(port=9000)
    async with router.mapping() as next_report:
        assert await next_report() == await next_report() == Mapping(OUTER, 9000, 600)
    maps = [request for request in router.pcp.requests if request[:2] == b"\2\1"]
    asked = [struct.unpack("!4xI34xH16x", request) for request in maps]
    assert [*dict.fromkeys(asked)] == [(600, 7654), (600, 9000), (0, 0)]


async def test_junk_and_answers_to_others_are_passed_over(router):
    others, ours = by_pcp(port=1, nonce=b"x" * 12), by_pcp()
    router.pcp.answer = lambda it: [b"\2", b"\2\x81\0\0", b"\xff" * 1400, *others(it), *ours(it)]
    assert await router.outcome() == Mapping(OUTER, 7654, 600)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
@pytest.mark.skipif(sys.platform == "win32", reason="Wine sends from 127.0.0.1, whatever is bound")
async def test_only_the_gateway_is_believed(router, impatient):
    router.pcp.answer = by_pcp()
    router.speak_upnp()
    with socket.socket(type=socket.SOCK_DGRAM) as neighbour:
        neighbour.bind(("127.0.0.2", 0))
        router.pcp.replies_by = router.ssdp.replies_by = neighbour
        assert "does not answer PCP, NAT-PMP or UPnP" in str(await router.outcome())
    assert router.pcp.requests and router.ssdp.requests and not router.calls


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (by_pcp("100.64.3.4"), "(carrier-grade NAT): your router has only 100.64.3.4"),
        (by_pcp("192.168.0.2"), "192.168.0.2, is not public. It is behind a second router"),
        (by_pcp("224.0.0.1"), "is not public"),
        (by_pcp(result=2), "refused to open a port (PCP error 2)"),
        (by_pcp(port=0), "no proper answer by PCP"),
    ],
)
async def test_a_mapping_that_is_no_use_is_explained(router, answer, cause):
    router.pcp.answer = lambda request: answer(request) or says_no_to_both(request)
    router.speak_upnp(path="nonsense")
    assert cause in str(await router.outcome())
    if "refused" not in cause:
        assert router.pcp.requests[-1][:8] == b"\2\1" + bytes(6), "it is removed"


async def test_a_router_that_is_slow_is_named_while_it_is_waited_for(router, monkeypatch):
    monkeypatch.setattr(mapper, "TELLING_SECONDS", 0)
    async with router.mapping() as next_report:
        assert "slow to answer" in str(await next_report())
        router.pcp.answer = by_pcp()
        assert await next_report() == Mapping(OUTER, 7654, 600)


@pytest.mark.parametrize(("taken", "no_leases"), [(718, 725), (501, 402)])
async def test_upnp_moves_past_a_taken_port_and_settles_for_a_permanent_lease(
    router, taken, no_leases
):
    router.speak_upnp()
    router.upnp_error = lambda call: (
        taken if "<NewExternalPort>7654<" in call else None if "Duration>0<" in call else no_leases
    )
    async with router.mapping() as next_report:
        assert await next_report() == Mapping(OUTER, 7655, 600) and [*router.forwarded] == [7655]
    assert not router.forwarded and not (router.data / RECORD).exists()


async def test_a_router_that_refuses_every_port_is_quoted(router):
    router.pcp.answer, router.upnp_error = says_no_to_both, lambda _: 501
    router.speak_upnp()
    assert "(UPnP error 501). It may be behind carrier-grade NAT" in str(await router.outcome())


async def test_upnp_does_without_the_description_of_another_service(router):
    router.pcp.answer = says_no_to_both
    router.speak_upnp()
    router.other_service = (
        "<service><serviceType>urn:schemas-upnp-org:service:Layer3Forwarding:1</serviceType>"
        "<SCPDURL>/missing</SCPDURL><controlURL>/other</controlURL></service>"
    )
    assert await router.outcome() == Mapping(OUTER, 7654, 600) and "/missing" in router.calls


@pytest.fixture
async def next_start(router, monkeypatch, tmp_path):
    """Leaves a permanent mapping as a killed host would, and gives what the next start runs."""
    router.speak_upnp()
    router.upnp_error = lambda call: None if "Duration>0<" in call else 725
    async with router.mapping() as next_report:
        await next_report()
        record, forwarded = (router.data / RECORD).read_bytes(), {**router.forwarded}
    (router.data / RECORD).write_bytes(record)
    router.forwarded = forwarded
    closing = partial(mapper.close_left_open, find=lambda: router.gateway)
    monkeypatch.setattr(mapper, "close_left_open", closing)
    return partial(close_left_ports, Profile(tmp_path))


async def test_a_killed_hosts_permanent_mapping_is_closed_at_the_next_start(router, next_start):
    with claim(router.data):
        await next_start()
    assert 7654 in router.forwarded, "its server is still running"
    await next_start()
    assert not router.forwarded and not (router.data / RECORD).exists()


async def test_a_left_port_that_is_now_a_neighbours_stays_open(router, next_start):
    router.forwarded[7654] = "10.0.0.9", 7654
    await next_start()
    assert 7654 in router.forwarded and not (router.data / RECORD).exists()


async def test_a_left_port_waits_for_its_own_router(router, next_start):
    router.identity = "uuid:cafe"
    await next_start()
    router.gateway, router.calls = replace(router.gateway, address="127.0.0.2"), []
    await next_start()
    assert 7654 in router.forwarded and (router.data / RECORD).exists() and not router.calls


async def test_on_a_mac_a_silent_router_suggests_the_local_network_permission(
    router, impatient, monkeypatch
):
    monkeypatch.setattr(mapper, "sys", SimpleNamespace(platform="darwin"))
    assert "Local Network" in str(await router.outcome())


@pytest.mark.parametrize(
    ("host", "path", "fetched"),
    [
        ("localhost", "device", []),
        ("127.0.0.1:80@localhost", "device", []),
        ("127.0.0.1", "redirect", ["/redirect"]),
        ("127.0.0.1", "huge", ["/huge"]),
        ("127.0.0.1", "nonsense", ["/nonsense"]),
    ],
)
async def test_upnp_is_led_nowhere_else_and_reads_only_so_much(router, host, path, fetched):
    router.pcp.answer = says_no_to_both
    router.speak_upnp(host, path)
    assert "does not answer" in str(await router.outcome()) and router.calls == fetched


@pytest.mark.parametrize("bind", ["127.0.0.1", "::1", "10.1.2.3"])
async def test_no_router_is_asked_for_a_port_that_it_could_not_reach(router, bind):
    assert "Leave out --bind" in str(await router.outcome(bind=bind))
    assert not router.pcp.requests


def test_the_default_route_is_read_on_each_system():
    def hexadecimal(address):
        return f"{int.from_bytes(IPv4Address(address).packed, sys.byteorder):08X}"

    linux = (
        "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT\n"
        f"wlan0 00000000 {hexadecimal('10.0.0.1')} 0003 0 0 600 00000000 0 0 0\n"
        f"eth0 00000000 {hexadecimal('192.168.1.1')} 0003 0 0 100 00000000 0 0 0\n"
        f"tun0 00000000 {hexadecimal('10.8.0.1')} 0003 0 0 0 00000080 0 0 0\n"
    )
    windows = (
        "     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r\n"
        "          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.7     50\r\n"
        "          0.0.0.0          0.0.0.0      192.168.1.1    192.168.1.20     25\r\n"
        "          0.0.0.0          0.0.0.0   Auf Verbindung        10.8.0.2      5\r\n"
    )
    mac = "   route to: default\n       mask: default\n    gateway: 192.168.1.1\n  interface: en0\n"
    assert routes.read_linux_routes(linux) == routes.read_windows_routes(windows) == "192.168.1.1"
    assert routes.read_bsd_route(mac) == "192.168.1.1"
    assert not (routes.read_linux_routes("") or routes.read_windows_routes(""))
