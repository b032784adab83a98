"""Delivery to a stand-in service on loopback: retries, limits and failures."""

import asyncio
import logging
import ssl
import time

import pytest
from aiohttp import web

from clue_server.limits import Limits
from clue_server.referee.state import AlertAddress
from clue_server.turn_alerts import post
from clue_server.turn_alerts.sender import AlertSender
from tests.alert_service import AlertService
from tests.certificate import trusted_certificate
from tests.live import refused


@pytest.fixture
async def service():
    async with AlertService() as service:
        yield service


def sender_to(*services, **limits):
    limits = Limits(**{"alert_retry_seconds": 1e-5, **limits})
    return AlertSender(limits, [service.host for service in services])


async def deliver(sender, url):
    reports = []
    sender.send("Ann", AlertAddress(url, "en"), "Hello", reports.append)
    await sender.settled()
    return reports


async def test_a_passing_failure_is_tried_again_no_sooner_than_the_service_asks(service):
    service.replies += [
        web.Response(status=503, headers={"Retry-After": "soon"}),
        web.Response(status=429, headers={"Retry-After": "0.3"}),
    ]
    sender = sender_to(service)
    sending = asyncio.create_task(deliver(sender, service.url("ann")))
    await service.next("ann")
    began = time.monotonic()
    assert await sending == ["delayed", "sent"]
    assert time.monotonic() - began >= 0.3
    assert service.texts("ann") == ["Hello"] * 3


async def test_an_address_that_its_service_disowns_is_not_called_until_it_is_given_again(service):
    service.replies.append(web.Response(status=404))
    sender, url = sender_to(service), service.url("ann")
    assert await deliver(sender, url) == await deliver(sender, url) == ["failed"]
    assert len(service.requests) == 1
    sender.admit("Ann", url)
    assert await deliver(sender, url) == ["sent"]


async def test_no_redirect_is_followed_and_no_proxy_used(service, monkeypatch):
    async with AlertService() as other:
        monkeypatch.setenv("http_proxy", f"http://{other.address}")
        monkeypatch.setenv("no_proxy", "")
        service.replies.append(web.Response(status=307, headers={"Location": other.url("ann")}))
        assert await deliver(sender_to(service, other), service.url("ann")) == ["failed"]
        assert (len(service.requests), other.requests) == (1, [])


async def test_a_service_that_never_answers_is_given_up_and_the_log_has_no_address(service, caplog):
    caplog.set_level(logging.DEBUG)
    service.replies += [asyncio.Event() for _ in range(6)]
    sender = sender_to(service, alert_seconds=0.01)
    assert await deliver(sender, service.url("SECRET")) == ["delayed", "failed"]
    assert "an alert to 127.0.0.1 failed: no answer" in caplog.text
    assert "SECRET" not in caplog.text


async def test_over_https_only_a_trusted_service_is_sent_anything(tmp_path, monkeypatch):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(*trusted_certificate(tmp_path, monkeypatch, "127.0.0.1"))
    async with AlertService(tls) as service:
        sender, url = sender_to(service), service.url("ann")
        assert await deliver(sender, url) == ["delayed", "failed"]
        assert not service.requests
        monkeypatch.setattr(post, "_TLS", ssl.create_default_context())  # which knows it by now
        assert await deliver(sender, url) == ["sent"]


async def test_an_answer_that_never_ends_is_not_read(service):
    async def endless():
        while True:
            yield b"x" * 1000
            await asyncio.sleep(0)

    service.replies.append(web.Response(body=endless()))
    assert await deliver(sender_to(service), service.url("ann")) == ["sent"]


async def test_one_address_is_sent_only_so_many_alerts(service):
    sender = sender_to(service, alerts_per_topic=2)
    spellings = [service.url("ann"), service.url("ann/"), service.url("ann"), service.url("bob")]
    reports = [await deliver(sender, url) for url in spellings]
    assert reports == [["sent"], ["sent"], ["failed"], ["sent"]]


async def test_test_messages_are_limited_by_address_by_player_and_in_all(service):
    sender = sender_to(service, test_alerts_per_topic=1, test_alerts_per_hour=2)
    sender.admit("Ann", service.url("a"))
    for player, topic in [("Bob", "a"), ("Ann", "b")]:
        with refused("limit"):
            sender.admit(player, service.url(topic))
    sender.admit("Bob", service.url("b"))
    with refused("limit"):
        sender.admit("Cat", service.url("c"))


async def test_the_queue_is_bounded_and_closing_waits_only_briefly(service, monkeypatch):
    monkeypatch.setattr("clue_server.turn_alerts.sender._CLOSING_SECONDS", 0.01)
    service.replies.append(asyncio.Event())
    sender, reports = sender_to(service, waiting_alerts=1, alert_seconds=1000), []
    for player in ("ann", "bob"):
        sender.send(player, AlertAddress(service.url(player), "en"), "Hello", reports.append)
    await service.next("ann")
    await sender.close()
    assert (reports, service.texts("bob")) == (["failed"], [])


async def test_a_host_that_is_no_longer_allowed_is_not_called(service):
    assert await deliver(sender_to(), service.url("ann")) == ["failed"]
    assert not service.requests
