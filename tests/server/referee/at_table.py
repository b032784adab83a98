"""A referee with no table around it, for tests that set out one position."""

from random import Random

import pytest

from clue_protocol.errors import Refusal
from clue_protocol.rules.versions import NEWEST_VERSION
from clue_protocol.wire.intents import Hello, Start
from clue_server.limits import Limits
from clue_server.referee import membership
from clue_server.referee.change import Change
from clue_server.referee.referee import Referee
from clue_server.referee.settings import RefereeSettings
from clue_server.referee.state import State
from tests.offline import KEY


def hello(name, **fields):
    return Hello(name, name * 16, **{"share": False, "rules_version": NEWEST_VERSION, **fields})


class AtTable:
    """The first name owns the table. Nobody gives a share, so `start` deals at once."""

    def __init__(self, *names, seed=0, **limits):
        self.now = 1000.0
        settings = RefereeSettings(
            KEY,
            Limits(**limits),
            Random(seed),
            clock=lambda: self.now,
            uptime=lambda: 0,
            allow_rigged=False,
            can_announce=False,
            running_time=lambda: self.now,
        )
        self.referee, self.here = Referee("CODE", settings, State(), (), ()), set()
        for name in names:
            self.join(name)

    @property
    def state(self):
        return self.referee.state

    def become(self, state):
        self.referee.apply(Change(state))

    def join(self, name, **fields):
        limits = self.referee.settings.limits
        self.become(membership.join(self.state, hello(name, **fields), self.here, limits))
        self.here.add(self.state.named(name).id)

    def disconnect(self, name):
        self.here.remove(self.state.named(name).id)

    def send(self, name, intent):
        change = self.referee.decide(self.state.named(name), intent, self.here)
        self.referee.apply(change)
        return change

    def start(self):
        self.send(self.referee.guests[self.state.owner].name, Start())
        return self

    def refuses(self, name, intent, because):
        with pytest.raises(Refusal, match=because):
            self.send(name, intent)
