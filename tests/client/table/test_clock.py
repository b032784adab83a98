"""A deadline is a day and a time in the reader's zone, and only a short one counts down."""

import time
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from clue_client import Prompt
from clue_client.table.situation import situation
from clue_client.text.deadlines import until
from clue_client.text.translator import translator_for
from clue_client.ui.web.page_socket import PageHello

SATURDAY = datetime(2027, 3, 27, 8, tzinfo=UTC).timestamp()  # Europe's clocks change that night
HOUR = 3600


@pytest.mark.parametrize(
    ("zone", "hours", "language", "words"),
    [
        ("Europe/Paris", 1, "en", "until Saturday 10:00"),
        ("Europe/Paris", 24, "en", "until Sunday 10:00"),
        ("America/Los_Angeles", 24, "en", "until Sunday 1:00"),
        ("Pacific/Honolulu", 24, "en", "until Saturday 22:00"),
        ("Europe/Paris", 168, "en", "until Saturday 3 April, 10:00"),
        ("Europe/Paris", 160, "en", "until Saturday 3 April, 2:00"),
        ("Europe/Berlin", 168, "de", "bis Samstag, 3. April, 10:00"),
    ],
)
def test_a_deadline_is_worded_for_its_reader(zone, hours, language, words):
    assert (
        translator_for(language)(until(SATURDAY + hours * HOUR, ZoneInfo(zone), SATURDAY)) == words
    )


@pytest.mark.parametrize("zone", ["", "Mars/Olympus", "Europe", "../zone", "zone.tab"])
def test_a_browser_in_an_unknown_zone_is_given_its_own_offset(zone):
    hello = PageHello("0" * 48, zone=zone, utc_offset=330)
    assert until(SATURDAY + HOUR, hello.time_zone, SATURDAY) == "until Saturday 14:30"


async def test_a_long_timer_counts_down_only_at_its_end(known_game, monkeypatch):
    ann, _, _ = await known_game(options={"turn_seconds": 86_400})
    await ann.next(Prompt)
    assert "Roll the dice. (until " in situation(ann.model).text
    assert 85_000 < ann.model.clock.changes_in <= 85_800
    later = time.time() + ann.model.clock.seconds_left - 300
    monkeypatch.setattr(time, "time", lambda: later)
    assert situation(ann.model).text.replace("\N{NO-BREAK SPACE}", " ").endswith(" s left)")
    assert ann.model.clock.changes_in == 1
