"""Games that follow the rules, and that only the person who sat there knows to be false."""

import pytest
from msgspec.structs import replace

from clue_protocol.fairness.audit import audit
from clue_protocol.fairness.witness import (
    NOT_YOUR_SEAT,
    RETOLD,
    Gap,
    Opened,
    TookOver,
    Witness,
    broken_commitment,
)
from clue_protocol.match import Match
from clue_protocol.wire.events import Abandoned, Envelope, HandedOver, Peeked, Played, seen_by
from clue_protocol.wire.fields import Member, Rig
from clue_protocol.wire.intents import Abandon, Roll, Stay
from tests.offline import KEY, make, new_match

TURN = (Roll(), Stay())


@pytest.fixture
def match():
    return new_match(2, rig=Rig(first=0, dice=((2, 2),) * 3))


def verdict(match, name="Ann", told_as=0, *, opened=True, **known):
    """The verdict of a witness who knows these things, if the game ends here."""
    if not match.over:
        match.enter(Abandoned(None))
    started = match.events[0]
    deal = Opened(started.terms, started.commitments) if opened else None
    return audit(seen_by(told_as, match.events), Witness(name, deal, **known))[0]


def anns_problems(match, sent=(), told_as=0, opened=True):
    found = verdict(match, "Ann", told_as, opened=opened, sent=list(sent))
    assert found.ok == (not found.problems)
    return " ".join(found.problems)


def test_you_abandoned_a_game_only_if_you_sent_that(match):
    make(match, Roll())
    match.enter(Abandoned("Ann"))
    assert not anns_problems(match, [Roll(), Abandon()])
    assert "you abandoned the game, and you did not" in anns_problems(match, [Roll()])


def test_your_place_was_not_handed_over_if_you_still_have_it(match):
    match.enter(HandedOver(0, "Ann", "Zed"))
    assert "handed over, and you still have it" in anns_problems(match)


def test_a_move_that_you_sent_once_counts_once(match):
    for move in (*TURN, *TURN, Roll()):
        make(match, move)
    assert not anns_problems(match, [*TURN, Roll()])
    assert '"roll" in your name that you never sent' in anns_problems(match, TURN)


def test_a_move_answers_only_the_prompt_that_it_names(match):
    asked = match.prompt.id
    make(match, Roll())
    assert not anns_problems(match, [Roll(prompt=asked)])
    assert "never sent" in anns_problems(match, [Roll(prompt=asked + 4)])


@pytest.mark.parametrize("told_as", [1, None])
def test_you_must_be_told_the_game_as_the_seat_that_you_were_dealt(match, told_as):
    assert "not told the game as the seat" in anns_problems(match, told_as=told_as)


def test_a_deal_that_seats_you_must_have_had_your_share(match):
    assert "the deal was made without it" in anns_problems(match, opened=False)


def test_a_false_room_card_is_noticed_at_once(match):
    started, setup = match.events[0], match.game.setup
    room, card = next(iter(setup.room_cards.items()))
    true = Peeked(0, room, card, setup.salt(f"room:{room}"))
    assert not broken_commitment(started, true)
    assert "card in this room" in broken_commitment(started, replace(true, card=setup.envelope[0]))


def test_a_false_envelope_is_noticed_at_once(match):
    started, setup = match.events[0], match.game.setup
    true = Envelope(0, setup.envelope, setup.salt("envelope"))
    false = replace(true, cards=setup.hands[1][:3])
    assert not broken_commitment(started, true)
    assert "does not match its hash" in broken_commitment(started, false)


def test_a_false_hand_is_noticed_at_once(match):
    started, hand = match.events[:2]
    assert not broken_commitment(started, hand)
    assert "Your hand is not" in broken_commitment(started, replace(hand, cards=hand.cards[1:]))


def now(match):
    """The position of the next entry."""
    return len(seen_by(None, match.events))


def test_one_sent_move_cannot_vouch_for_the_same_move_twice_running(match):
    make(match, Roll())
    match.enter(Played(0, "Ann", "stand_in", Stay()))
    for move in (*TURN, Roll()):
        make(match, move)
    assert not anns_problems(match, [Roll(), Roll()])
    assert "never sent" in anns_problems(match, [Roll()])


def test_a_move_that_never_arrived_is_passed_over(match):
    make(match, Roll())
    assert not anns_problems(match, [Abandon(), Stay(), Roll()])


def test_the_deal_must_be_the_one_that_you_joined(match):
    match.enter(Abandoned(None))
    other = Opened(match.terms, ("0" * 64,) * 3)
    found, _ = audit(seen_by(0, match.events), Witness("Ann", other))
    assert "not the deal that you joined" in found.summary


def test_a_game_that_was_told_in_two_ways_fails(match):
    assert verdict(match, retold=True).problems == (RETOLD,)


def test_discarded_deals_are_a_warning(match):
    found = verdict(match, discarded=2)
    assert found.ok and "only after 2 discarded deals" in found.summary
    assert found.notes[-1].startswith("2 deals at this table never finished")


@pytest.mark.parametrize(
    ("known", "claim"),
    [
        ({}, "Fair game: the deal and every move were checked."),
        ({"discarded": 1}, "unless the host threw away a deal"),
        ({"name": "Wes", "told_as": None, "opened": False}, "as far as can be checked"),
        ({"opened": False, "took_over": [TookOver(1, 0, False)]}, "as far as can be checked"),
        (
            {"name": "Wes", "told_as": None, "opened": False, "gives_share": False},
            "says the host's computer",
        ),
    ],
)
def test_the_headline_claims_only_what_this_witness_proved(known, claim):
    assert claim in verdict(new_match(2), **known).headline


def test_the_headline_tells_of_a_hand_over():
    match = new_match(2)
    match.enter(HandedOver(1, "Bob", "Zed"))
    assert verdict(match).headline == "Fair game, though a seat changed hands."


def test_a_rigged_or_false_game_has_no_fair_headline(match):
    assert verdict(match).headline.startswith("Rigged game")
    assert verdict(match, retold=True).headline is None


def test_you_must_be_offered_exactly_the_legal_moves(match):
    prompt = match.prompt
    make(match, Roll())
    assert verdict(match, sent=[Roll()], prompts={prompt.id: prompt.may}).ok
    false = {prompt.id: replace(prompt.may, roll=False)}
    assert "offered other moves" in verdict(match, sent=[Roll()], prompts=false).summary


@pytest.mark.parametrize("gives_share", [False, True])
def test_only_you_can_decline_to_give_a_share(match, gives_share):
    assert not verdict(match, opened=False, gives_share=gives_share).ok
    ann, bob = match.terms.seats
    terms = replace(match.terms, seats=(replace(ann, members=(Member("Ann"),)), bob))
    without = Match(terms, match.shares[:2], KEY.sign, match.rig)
    excuses = {"damaged_lines": 1, "gaps": [Gap(1, 0, 9, 0)]}
    found = verdict(without, opened=False, gives_share=gives_share, **excuses)
    assert found.ok if not gives_share else found.verdict == "false"


@pytest.mark.parametrize(("lines", "expected"), [(2, "false"), (3, "not_verified")])
def test_each_damaged_line_excuses_one_share_or_move(match, lines, expected):
    for move in TURN:
        make(match, move)
    assert verdict(match, opened=False, damaged_lines=lines).verdict == expected


def test_a_share_in_a_gap_is_not_verified(match):
    found = verdict(match, opened=False, gaps=[Gap(1, 0, 1, 0)])
    assert found.verdict == "not_verified" and "forged the share" in found.summary


@pytest.mark.parametrize("entry", [Played(0, "Ann", "person", Stay()), Abandoned("Ann")])
@pytest.mark.parametrize(
    ("start", "end", "expected"), [(0, 1, "not_verified"), (-1, 0, "false"), (1, 2, "false")]
)
def test_a_gap_excuses_only_what_is_in_it(match, entry, start, end, expected):
    sent = [Roll(prompt=match.prompt.id)]
    make(match, Roll())
    gap = Gap(1, now(match) + start, now(match) + end, 1)
    match.enter(entry)
    assert verdict(match, sent=sent, gaps=[gap]).verdict == expected


def test_a_gap_does_not_excuse_a_move_in_place_of_one_that_you_sent(match):
    sent, gap = [Stay(prompt=match.prompt.id)], Gap(1, now(match), 99, 1)
    make(match, Roll())
    assert verdict(match, sent=sent, gaps=[gap]).verdict == "false"


def test_a_move_in_a_gap_does_not_use_up_one_that_was_sent_later(match):
    gap = Gap(1, now(match), now(match) + 1, 0)
    make(match, Roll())
    assert verdict(match, sent=[Roll()], gaps=[gap]).verdict == "not_verified"


def test_someone_who_is_handed_a_seat_checks_its_moves_from_then_on(match):
    make(match, Roll())
    match.enter(HandedOver(0, "Ann", "Zed"))
    match.enter(Played(0, "Zed", "person", Stay()))
    found = verdict(match, "Zed", opened=False, sent=[Stay()])
    assert found.ok and found.notes[-1].startswith("You took this seat after the deal")
    assert "never sent" in verdict(match, "Zed", opened=False).summary


def test_a_seat_that_you_were_handed_cannot_be_lent_to_another(match):
    for name, to in (("Ann", "Zed"), ("Zed", "Yan"), ("Yan", "Zed")):
        match.enter(HandedOver(0, name, to))
    assert "you still have it" in verdict(match, "Zed", opened=False).summary


def test_nobody_is_handed_a_second_seat(match):
    match.enter(HandedOver(1, "Bob", "Ann"))
    assert "a second seat" in verdict(match).summary


def test_a_seat_that_you_are_given_must_be_in_your_name(match):
    assert "someone else has it" in verdict(match, "Zed", opened=False).summary
    watching = verdict(match, "Zed", None, opened=False)
    assert watching.ok and not any("You" in note for note in watching.notes)


def test_a_player_becomes_a_watcher_only_by_a_hand_over(match):
    match.enter(HandedOver(1, "Bob", "Zed"))
    assert verdict(match, "Bob", None).ok
    assert verdict(match, "Ann", None, opened=False, had_seat=True).problems == (NOT_YOUR_SEAT,)


def test_a_new_device_checks_only_the_moves_after_it_took_over(match):
    make(match, Roll())
    match.enter(HandedOver(0, "Ann", "Ann"))
    make(match, Stay())
    known = {"opened": False, "took_over": [TookOver(1, 1, False)]}
    assert verdict(match, sent=[Stay()], **known).ok
    assert '"stay" in your name' in verdict(match, **known).summary
    assert '"roll" in your name' in verdict(match, first_device=True, **known).summary
    assert verdict(match, opened=False, took_over=[TookOver(1, 1, True)]).ok


def test_a_device_that_gets_its_seat_back_still_checks_its_own_time(match):
    make(match, Roll())
    match.enter(HandedOver(0, "Ann", "Ann"))
    make(match, Stay())
    match.enter(HandedOver(0, "Ann", "Ann"))
    back = [TookOver(1, 2, False)]
    found = verdict(match, sent=[Roll()], took_over=back)
    assert found.ok and "another device made" in found.notes[-1]
    assert '"roll" in your name' in verdict(match, took_over=back).summary
    assert (
        "you still have it" in verdict(match, took_over=[TookOver(1, 1, False)], sent=TURN).summary
    )


@pytest.mark.parametrize("first_device", [False, True])
def test_so_does_one_that_was_first_handed_the_seat(match, first_device):
    match.enter(HandedOver(0, "Ann", "Zed"))
    match.enter(Played(0, "Zed", "person", Roll()))
    match.enter(HandedOver(0, "Zed", "Zed"))
    known = {"took_over": [TookOver(1, 2, False)], "first_device": first_device}
    assert verdict(match, "Zed", opened=False, **known).ok != first_device


def test_a_seat_that_was_taken_over_after_the_end_may_have_moved_before_it(match):
    match.enter(HandedOver(0, "Ann", "Ann"))
    assert verdict(match, opened=False, took_over=[TookOver(1, 0, True)]).ok


def test_a_device_that_took_over_before_any_move_checks_them_all(match):
    make(match, Roll())
    assert "never sent" in verdict(match, opened=False, took_over=[TookOver(1, 0, False)]).summary


def test_a_gap_can_follow_moves_that_name_no_prompt(match):
    make(match, Roll())
    gap = Gap(1, now(match), 99, 2)
    make(match, Stay())
    assert verdict(match, sent=[Roll(), Abandon()], gaps=[gap]).verdict == "not_verified"


def test_a_watcher_who_is_sent_the_hands_was_not_told_the_true_game(match):
    match.enter(Abandoned(None))
    assert audit(match.events, Witness("Zed"))[0].verdict == "false"


def test_a_hand_over_between_others_is_nothing_to_you(match):
    match.enter(HandedOver(1, "Bob", "Zed"))
    assert verdict(match).ok


def test_a_later_hand_over_between_others_excuses_no_move_of_a_new_device(match):
    match.enter(HandedOver(0, "Ann", "Zed"))
    match.enter(HandedOver(1, "Bob", "Yan"))
    match.enter(Played(0, "Zed", "person", Roll()))
    found = verdict(match, "Zed", opened=False, took_over=[TookOver(1, 1, False)])
    assert "never sent" in found.summary
