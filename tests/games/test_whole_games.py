"""Whole games through real sockets."""

import asyncio

import pytest

from clue_client import Accused, Bot, Envelope, Rig, Shown
from clue_protocol.cards import SUSPECTS, WEAPONS
from clue_protocol.fairness.audit import audit_record
from tests.live import play_out


class Rash(Bot):
    """Accuses at its first chance, and names a card of its own."""

    def what_to_accuse(self):
        own = self.view.hand[0]
        suspect, weapon = own if own in SUSPECTS else "plum", own if own in WEAPONS else "rope"
        return suspect, weapon, "hall" if own in (suspect, weapon) else own


class Patient(Bot):
    """Asks at random, and does not accuse, until seat 0 is out and has shown a card since."""

    shown = False

    def observe(self, message):
        self.shown |= isinstance(message, Shown) and message.seat in self.view.out

    def what_to_suggest(self, rooms):
        anything = self.random.choice(SUSPECTS), self.random.choice(WEAPONS), rooms[0]
        return super().what_to_suggest(rooms) if self.shown else anything

    def what_to_accuse(self):
        return super().what_to_accuse() if self.shown else None


@pytest.mark.parametrize("people", [2, 3, 4, 5, 6])
async def test_a_game_ends_in_a_right_accusation_that_everyone_verifies(live, people):
    tables = await live.game(people)
    audits = await play_out(tables)
    assert [audit.verdict for audit in audits] == ["fair"] * people
    assert len({audit.code for audit in audits}) == 1
    last = tables[0].view.events[-2]
    assert (last.right, last.seat) == (True, tables[0].view.ended.winner)
    with open(audits[0].record, "rb") as record:
        assert audit_record(record.read())[0].code == audits[0].code


@pytest.mark.parametrize("people", [2, 3, 4, 5, 6])
async def test_a_wrong_accuser_goes_on_showing_cards(live, people):
    rash, *others = await live.game(people, rig=Rig(seed=3))
    await asyncio.gather(rash.play(Rash()), play_out(others, Patient))
    events = rash.view.events
    out = next(at for at, event in enumerate(events) if isinstance(event, Accused))
    assert (events[out].seat, events[out].right) == (0, False)
    assert events[out + 1] == Envelope(0, rash.view.ended.envelope, rash.view.ended.salt)
    assert any(isinstance(event, Shown) and event.seat == 0 for event in events[out:])
    assert not any(isinstance(event, Envelope) for event in others[0].view.events)
    assert rash.view.ended.winner not in (0, None)


@pytest.mark.parametrize("people", [2, 3, 4, 5, 6])
async def test_the_murderer_escapes_when_all_accuse_wrongly(live, people):
    tables = await live.game(people)
    assert all(audit.ok for audit in await play_out(tables, Rash))
    assert tables[0].view.ended.winner is None
    assert tables[0].view.out == set(range(people))


@pytest.mark.parametrize(
    ("people", "bots", "options"),
    [
        (2, 2, {"clue_cards": True}),
        (1, 1, {"room_cards": "corners"}),
        (2, 1, {"rules": "speed"}),
        (5, 2, {"teams": True, "clue_cards": True}),
    ],
)
async def test_every_mode_is_played_to_a_fair_end_by_clients_and_bots(live, people, bots, options):
    tables = await live.game(people, bots, **options)
    assert [audit.verdict for audit in await play_out(tables)] == ["fair"] * people
    assert tables[0].view.ended.winner is not None
