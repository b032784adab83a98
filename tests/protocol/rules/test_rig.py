import pytest

from clue_protocol.errors import Refusal
from clue_protocol.options import Options
from clue_protocol.rules import completed_rig, deal
from clue_protocol.wire.fields import Rig
from tests.client.bots.games import HANDS
from tests.offline import MODES

SOME = Rig(envelope=("plum", None, None), hands=((), ("rope", "hall")))


@pytest.mark.parametrize(("seats", "options"), MODES)
def test_the_fixed_cards_stay_and_the_rest_are_drawn(seats, options):
    rigs = [completed_rig(SOME, bytes([key]), seats, options) for key in range(5)]
    assert len(set(rigs)) == 5
    for rig in rigs:
        setup = deal(b"", seats, options, rig)
        assert setup.envelope[0] == "plum" and {"rope", "hall"} < set(setup.hands[1])


def test_a_whole_rig_is_left_alone_and_a_seed_decides_the_rest():
    for whole in (Rig(hands=HANDS), Rig(first=1)):
        assert completed_rig(whole, b"", 3, Options()) is whole
    seeded = Rig(seed=4, hands=(("rope",),))
    assert completed_rig(seeded, b"a", 3, Options()) == completed_rig(seeded, b"b", 3, Options())


def test_a_hand_that_must_be_a_larger_one_is():
    for key in range(10):
        rig = completed_rig(Rig(hands=(HANDS[0][:5],)), bytes([key]), 4, Options())
        assert rig.hands[0] == HANDS[0][:5]


@pytest.mark.parametrize(
    ("rig", "reason"),
    [
        (Rig(hands=(("rope",), ("rope",))), "twice"),
        (Rig(hands=((),) * 4), "needs 3 hands"),
        (Rig(hands=((*HANDS[0], "rope"),)), "at most"),
        (Rig(hands=(("scarlett", "mustard", "peacock", "plum", "green", "white"),)), "must leave"),
    ],
)
def test_a_rig_that_cannot_be_completed_is_refused(rig, reason):
    with pytest.raises(Refusal, match=reason):
        completed_rig(rig, b"", 3, Options())


def test_a_rig_with_no_hands_has_only_its_envelope_completed():
    rig = completed_rig(Rig(envelope=("plum", None, None)), b"", 3, Options())
    assert rig.envelope[0] == "plum" and all(rig.envelope) and rig.hands is None


def test_a_rig_is_not_dealt_until_it_is_complete():
    with pytest.raises(Refusal, match="envelope lacks a card"):
        deal(b"", 3, Options(), Rig(envelope=("plum", None, None)))
