"""What taking a seat over excuses in the audit, and what it does not, whatever a referee says."""

import pytest

from clue_client import Accuse, EndTurn, HandedOver, Suggest, View
from clue_client.connection.audit import take_overs
from clue_client.storage.profile import Profile
from clue_protocol.fairness.audit import audit
from clue_protocol.fairness.witness import Opened, Witness
from clue_protocol.invite import Invite
from clue_protocol.options import Options
from clue_protocol.wire.events import seen_by
from clue_protocol.wire.fields import Rig
from tests.offline import make, new_match


def verdict(story):
    """Of a device of Ann's, after a story in which each word is a step."""
    match = new_match(3, Options(rules="speed"), rig=Rig(first=0))
    seat, sent, opened = Profile.in_memory().seats.open(Invite("host", 1, "CODE"), "Ann"), [], None
    answer = match.game.setup.envelope
    for step in story.split():
        match step:
            case "dealt":  # this device gave the share
                opened = Opened(match.terms, match.events[0].commitments)
            case "ours" | "theirs":  # a round, in which Ann's moves were or were not sent from here
                for move in [Suggest(*answer), EndTurn()] * 3:
                    if step == "ours" and match.game.waiting == 0:
                        sent.append(move)
                    make(match, move)
            case "asks":
                seat.begin_take_over("t" * 32)
            case "moves":
                match.enter(HandedOver(0, "Ann", "Ann"))
            case "told":
                take_overs.record_take_over(seat, View(seen_by(0, match.events)))
            case "ends":
                for move in (Suggest(*answer), Accuse(*answer)):
                    sent.append(move)
                    make(match, move)
    witness = Witness("Ann", opened, sent=sent, took_over=take_overs.in_game(seat, 1))
    return audit(seen_by(0, match.events), witness)[0]


@pytest.mark.parametrize(
    "story",
    [
        "theirs asks moves told ours ends",
        "theirs moves theirs asks moves told ours ends",
        "dealt ours moves theirs asks moves told ours ends",
        "theirs asks moves told ours moves theirs asks moves told ends",
        "theirs moves theirs ends asks told",
    ],
)
def test_moves_made_on_another_device_are_not_called_forged(story):
    assert verdict(story).ok


@pytest.mark.parametrize(
    ("story", "lie"),
    [
        ("theirs moves told ends", "share of the seed was ignored"),
        ("dealt ours moves theirs ends", "you still have it"),
        ("theirs asks told ends", "share of the seed was ignored"),
        ("asks moves told theirs ends", "never sent"),
        ("asks moves told theirs moves told ends", "never sent"),
        ("asks moves told moves theirs moves told ends", "you still have it"),
        ("dealt theirs asks moves told ends", "never sent"),
        ("dealt theirs ends asks told", "never sent"),
    ],
)
def test_a_referee_cannot_hide_a_forgery_behind_a_take_over(story, lie):
    told = verdict(story)
    assert told.verdict == "false" and lie in told.summary
