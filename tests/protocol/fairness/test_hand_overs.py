"""A verdict says who was handed which seat, and by whom if that was seen."""

from clue_protocol.fairness.hand_overs import in_brief, in_full
from clue_protocol.wire.events import Accused, HandedOver

EVENTS = [
    HandedOver(0, "Ann", "Zed"),
    Accused(1, "plum", "rope", "hall", False),
    HandedOver(1, "Bob", "Bob"),
    HandedOver(1, "Bob", "Yan"),
]
OWNERS = {0: "Cat", 1: "Dan"}


def test_in_the_verdicts_line():
    assert in_brief(EVENTS, OWNERS) == (
        "Ann's place handed to Zed by Cat, Bob's place moved to another device by Dan "
        "and Bob's place handed to Yan"
    )


def test_in_its_notes():
    assert [*in_full(EVENTS, OWNERS)] == [
        "Ann's place was handed to Zed.",
        "Cat, as the owner, chose to show Zed that seat's cards.",
        "Bob's place was moved to another device.",
        "Dan, as the owner, chose to show that device the seat's cards.",
        "Bob's place was handed to Yan.",
        "That seat was out, so Yan was shown the envelope.",
    ]
