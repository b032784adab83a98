"""Run with pytest. Installing clue-table gives every test the `clue_server` fixture."""

from clue_client import Accuse, Audit, Prompt, Rig, Show, Shown, Start, Suggest

ENVELOPE = ("white", "wrench", "study")
HANDS = (
    ("scarlett", "mustard", "candlestick", "ballroom", "billiard_room", "conservatory"),
    ("peacock", "plum", "dagger", "lead_pipe", "dining_room", "hall"),
    ("green", "revolver", "rope", "kitchen", "library", "lounge"),
)


def test_only_the_suggester_sees_the_card(clue_server):
    rig = Rig(envelope=ENVELOPE, hands=HANDS, first=0)
    ann, bob, cat = clue_server.seat("Ann", "Bob", "Cat", rules="speed", rig=rig)
    ann.send(Start())

    ann.next(Prompt)
    ann.send(Suggest("plum", "wrench", "study"))
    assert bob.next(Prompt).may.show == ("plum",)
    bob.send(Show("plum"))
    assert ann.next(Shown).card == "plum"
    assert cat.next(Shown).card is None

    ann.next(Prompt)
    ann.send(Accuse(*ENVELOPE))
    assert cat.next(Audit).verdict == "rigged"
    assert cat.view.ended.winner == 0
