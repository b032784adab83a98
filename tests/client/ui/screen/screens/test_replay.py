from functools import partial

import pytest

from clue_client import Accuse, EndTurn, Rig, Show, Suggest
from clue_client.ui.screen import run_replay
from clue_protocol.fairness.audit import audit
from clue_protocol.options import Options
from tests.client.ui.screen.emulator import LARGE, SMALL, with_terminal
from tests.live import ENVELOPE, HANDS
from tests.offline import make, new_match, played_out


def short_game():
    """Bob guesses wrongly on turn 2. Cat finds the answer on turn 3, and wins on turn 5."""
    rig = Rig(seed=1, envelope=ENVELOPE, hands=HANDS, first=0)
    match = new_match(3, Options(rules="speed"), rig=rig)
    for move in (
        *(Suggest("plum", "rope", "hall"), Show("hall"), EndTurn()),
        *(Suggest("green", "dagger", "hall"), Show("green"), Accuse("plum", "rope", "hall")),
        *(Suggest(*ENVELOPE), EndTurn()),
        *(Suggest("plum", "rope", "hall"), Show("plum"), EndTurn()),
        *(Suggest(*ENVELOPE), Accuse(*ENVELOPE)),
    ):
        make(match, move)
    return match.events


def replay(screens, events, seat=None, size=LARGE):
    replay = partial(run_replay, events, audit(events)[0], seat, ascii_only=False)
    return screens.open(with_terminal(replay), size)


async def test_a_card_is_face_up_or_hidden_by_whose_eyes_you_use(screens):
    window = replay(screens, short_game())
    await window.shows("Turn 1 of 5, all cards face up", "Green, Revolver,")
    await window.press("right")
    assert "Ann suggested Plum, Rope, Hall." in window
    assert "Bob showed" not in window
    await window.press("right")
    assert "Bob showed the Hall" in window
    await window.press("tab", "tab", "tab")
    assert "as Cat saw it" in window
    assert "Bob showed a card" in window
    await window.press("left")
    assert "Bob showed" not in window


@pytest.mark.parametrize("size", [LARGE, SMALL])
async def test_a_record_is_stepped_through_to_its_verdict(screens, size):
    window = replay(screens, played_out(new_match(4), moves=40).events, 1, size)
    await window.shows("Turn 1 of", "BALLROOM", "Your hand")
    await window.press("down", "down", "up")
    assert "Turn 2 of" in window
    await window.press("end")
    assert "Fair game" in window
    await window.press("q")
    await window.running
