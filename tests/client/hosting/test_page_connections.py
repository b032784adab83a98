"""Which connections the page's server counts together, and which it hands to the referee."""

from unittest.mock import Mock

import pytest

from clue_client.hosting.page_connections import ConnectionLimiter
from clue_client.ui.web.access import AccessControl, TunnelEntrance
from clue_server.limits import Limits

PAGE_PORT, TUNNEL_PORT = 7655, 7656


@pytest.fixture
def limiter():
    access = AccessControl(Limits(browsers_per_address=1), [])  # and so four connections
    access.tunnel = TunnelEntrance(TUNNEL_PORT, ())
    return ConnectionLimiter(Mock, access)


def connect(limiter, peer, port, head=b""):
    ends = {"peername": (peer, 1), "sockname": ("127.0.0.1", port)}
    transport, protocol = Mock(get_extra_info=ends.get, is_closing=bool), limiter.protocol()
    protocol.connection_made(transport)
    protocol.data_received(head)
    return transport


async def test_each_address_has_its_own_limit_and_the_tunnel_uses_up_none(limiter):
    def accepted(peer, port):
        return sum(not connect(limiter, peer, port).abort.called for _ in range(6))

    assert accepted("127.0.0.1", TUNNEL_PORT) == 6
    assert accepted("127.0.0.1", PAGE_PORT) == 4
    assert accepted("192.168.1.7", PAGE_PORT) == 4
    assert accepted("127.0.0.1", TUNNEL_PORT) == 6


@pytest.mark.parametrize("offered", [b"clue.v1", b"clue.tls"])
async def test_a_terminal_goes_to_the_referee_only_if_there_is_one(limiter, offered):
    head = b"GET / HTTP/1.1\r\nSec-WebSocket-Protocol: %b\r\n\r\n" % offered
    assert connect(limiter, "127.0.0.1", TUNNEL_PORT, head).set_protocol.called
    limiter.relay = Mock()
    transport = connect(limiter, "127.0.0.1", TUNNEL_PORT, head)
    limiter.relay.assert_called_once_with(transport, head, "the tunnel", True)
