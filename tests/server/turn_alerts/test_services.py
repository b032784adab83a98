"""Which addresses may be called, and with what. Nothing here opens a connection."""

import json

import pytest

from clue_server.turn_alerts.services import plain_name, read_endpoint
from tests.live import refused

DISCORD = "https://discord.com/api/webhooks/12/SECRET-_a"
SLACK = "https://hooks.slack.com/services/T0/B0/SECRET"
OWN = [("ntfy.example", None), ("127.0.0.1", 8080), ("::1", 8080)]


@pytest.mark.parametrize(
    ("given", "called"),
    [
        ("https://ntfy.sh/SECRET", "https://ntfy.sh/SECRET"),
        ("HTTPS://Ntfy.sh:443/SECRET/", "https://ntfy.sh/SECRET"),
        (DISCORD, f"{DISCORD}?wait=true"),
        ("https://discordapp.com/api/v10/webhooks/12/SECRET-_a", f"{DISCORD}?wait=true"),
        (SLACK, SLACK),
        ("http://ntfy.example/SECRET", "http://ntfy.example/SECRET"),
        ("https://ntfy.example/SECRET", "https://ntfy.example/SECRET"),
        ("http://127.0.0.1:8080/SECRET", "http://127.0.0.1:8080/SECRET"),
        ("http://[::1]:8080/SECRET", "http://[::1]:8080/SECRET"),
    ],
)
def test_every_spelling_of_an_address_leads_to_one_url(given, called):
    endpoint = read_endpoint(given, OWN)
    assert endpoint.url == called
    assert "SECRET" not in repr(endpoint)


@pytest.mark.parametrize(
    "url",
    [
        "",
        "SECRET",
        "http://ntfy.sh/SECRET",
        "https://ntfy.sh:8443/SECRET",
        "https://ntfy.sh.example/SECRET",
        "https://ntfy.sh@other.example/SECRET",
        "https://other.example#@ntfy.sh/SECRET",
        "https://ntfy.sh/SECRET?email=ann@other.example",
        "https://ntfy.sh/v1/SECRET",
        "https://ntfy.sh/SECRET\n",
        "https://discord.com/api/channels/12/SECRET",
        f"{DISCORD}/../../../users",
        "https://slack.com/services/T0/B0/SECRET",
        "https://ntfy.example:8080/SECRET",
        "http://127.0.0.1:8081/SECRET",
        "http://127.0.0.1/SECRET",
        "ftp://ntfy.example/SECRET",
    ],
)
def test_any_other_address_is_refused_and_not_quoted(url):
    with refused("not_allowed") as refusal:
        read_endpoint(url, OWN)
    assert "SECRET" not in str(refusal.value)


def test_each_service_is_told_to_take_the_text_as_text():
    def body(url):
        return read_endpoint(url, ()).service.body("¿Zoë?")

    assert body("https://ntfy.sh/topic") == ("text/plain; charset=utf-8", "¿Zoë?".encode())
    assert json.loads(body(DISCORD).data) == {
        "content": "¿Zoë?",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }
    assert json.loads(body(SLACK).data) == {
        "text": "¿Zoë?",
        "mrkdwn": False,
        "unfurl_links": False,
        "unfurl_media": False,
    }


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Zoë O'Neil-王 🙂", "Zoë O'Neil-王 🙂"),
        ("@everyone ＠here", "everyone here"),
        ("<!channel> <@U1>", "channel U1"),
        ("[a](http://b.example)", "a http b example"),
        ("**_~`||:x:", "x"),
        ("***", "?"),
    ],
)
def test_a_name_cannot_mention_anyone_or_become_markup(name, written):
    assert plain_name(name) == written
