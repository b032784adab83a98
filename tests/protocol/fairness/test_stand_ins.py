"""Which of a stand-in's moves a verdict counts."""

import pytest

from clue_protocol.fairness.audit import audit
from clue_protocol.fairness.witness import ChoseWhoAnswers, Opened, TookOver, Witness
from clue_protocol.options import Options
from clue_protocol.wire.events import Abandoned, HandedOver, Played, seen_by
from clue_protocol.wire.intents import EndTurn, Show, Suggest
from tests.live import KNOWN
from tests.offline import NAMES, new_match

SUGGESTION = Suggest("plum", "wrench", "study")
AFTER_THE_SUGGESTION = 3  # public events: the start, the turn and the suggestion
EVERY_PROMPT = range(10**6)


def game(*, ends_turn=False, moves_device=False, **options):
    """Ann suggests, and Bob's stand-in shows a card."""
    match = new_match(3, Options(rules="speed", **options), rig=KNOWN)
    match.enter(Played(0, "Ann", "person", SUGGESTION))
    match.enter(Played(1, "Bob", "stand_in", Show("plum")))
    if ends_turn:
        match.enter(Played(0, "Ann", "stand_in", EndTurn()))
    if moves_device:
        match.enter(HandedOver(1, "Bob", "Bob"))
    match.enter(Abandoned(None))
    return match


def verdict(match, seat, **known):
    started = match.events[0]
    opened = Opened(started.terms, started.commitments)
    witness = Witness(NAMES[seat], **{"opened": opened, "sent": [SUGGESTION], **known})
    found = audit(seen_by(seat, match.events), witness)[0]
    assert found.ok
    return found


def test_only_an_answer_is_excused_by_the_referees_word():
    match = game(ends_turn=True)
    assert verdict(match, 2).stand_ins == (1, 1, 0)
    assert verdict(match, 2, answered_on_request=EVERY_PROMPT).stand_ins == (1, 0, 0)


@pytest.mark.parametrize(
    ("choices", "move_hours", "answer_if_slow", "had_asked"),
    [
        ([], None, False, False),
        ([], None, True, False),
        ([], 24, False, False),
        ([], 24, True, True),
        ([(False, 0, 0)], 24, True, False),
        ([(True, 0, 50)], None, False, True),
        ([(True, 1, AFTER_THE_SUGGESTION)], None, False, True),
        ([(True, 1, AFTER_THE_SUGGESTION + 1)], None, False, False),
        ([(True, 0, 0), (False, 1, AFTER_THE_SUGGESTION)], None, False, False),
        ([(True, 0, 0), (False, 1, AFTER_THE_SUGGESTION + 1)], None, False, True),
    ],
)
def test_your_own_client_knows_whether_you_had_asked(
    choices, move_hours, answer_if_slow, had_asked
):
    found = verdict(
        game(move_hours=move_hours),
        1,
        answered_on_request=EVERY_PROMPT,
        chose_who_answers=[ChoseWhoAnswers(*choice) for choice in choices],
        answer_if_slow=answer_if_slow,
    )
    assert found.stand_ins == (0, 0 if had_asked else 1, 0)
    assert any("This device has no note" in note for note in found.notes) != had_asked


def test_another_device_may_have_asked():
    found = verdict(
        game(moves_device=True),
        1,
        opened=None,
        took_over=[TookOver(1, 1, False)],
        answered_on_request=EVERY_PROMPT,
    )
    assert found.stand_ins == (0, 0, 0)


def test_a_record_cannot_tell_so_it_lists_answers_apart():
    found = audit(game(ends_turn=True).events)[0]
    assert found.stand_ins == (1, 0, 0)
    assert found.notes[:2] == (
        "A stand-in made 1 move for Ann.",
        "A stand-in gave 1 answer for Bob, on request or in their absence.",
    )
