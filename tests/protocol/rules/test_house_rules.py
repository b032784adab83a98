"""The six house rules, which are version 2."""

import itertools
import random

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from clue_protocol.cards import CARDS
from clue_protocol.errors import Refusal
from clue_protocol.fairness.audit import audit
from clue_protocol.match import Match
from clue_protocol.options import OptionChanges, Options
from clue_protocol.rules import begin, check_options, deal, in_the_way
from clue_protocol.view import View
from clue_protocol.wire import events as e
from clue_protocol.wire.fields import Rig
from clue_protocol.wire.intents import Accuse, Choose, EndTurn, Move, Roll, Show, Stay, Suggest
from tests.live import ENVELOPE
from tests.offline import HOUSE_RULES, KEY, any_move, make, new_match, played_out
from tests.protocol.rules.position import Position

FACE_UP, IF_CALLED = Options(spare_cards="face_up"), Options(suggest_on_stay="if_called")


@pytest.mark.parametrize(
    ("seats", "hand", "spare"), [(2, 7, 0), (3, 6, 0), (4, 4, 2), (5, 3, 3), (6, 3, 0)]
)
def test_with_spare_cards_face_up_hands_are_equal_and_all_see_the_rest(seats, hand, spare):
    match = new_match(seats, FACE_UP)
    setup, started = match.game.setup, match.events[0].seen_by(None)
    assert (started.hand_sizes, len(started.face_up)) == ((hand,) * seats, spare)
    everywhere = setup.envelope, started.face_up, setup.room_cards.values(), *setup.hands
    assert sorted(itertools.chain(*everywhere)) == sorted(CARDS)
    assert ("face_up" in to_builtins(started)) == bool(spare)


def test_a_rig_leaves_its_undealt_cards_face_up_and_must_fit_the_rules():
    pack = [card for card in CARDS if card not in ENVELOPE]
    rig = Rig(envelope=ENVELOPE, hands=tuple(tuple(pack[at : at + 4]) for at in range(0, 16, 4)))
    assert deal(b"", 4, FACE_UP, rig).face_up == tuple(pack[16:])
    with pytest.raises(Refusal, match=r"sizes \[4, 4, 5, 5\]"):
        deal(b"", 4, Options(), rig)
    with pytest.raises(Refusal, match="needs 1 number in"):
        deal(b"", 3, Options(dice=1), Rig(dice=((1, 2),)))
    with pytest.raises(Refusal, match="needs 2 numbers"):
        deal(b"", 3, Options(), Rig(dice=((1,),)))


@pytest.mark.parametrize(
    ("suspect", "weapon", "answers"),
    [
        ("plum", "rope", [e.Shown(1, 0, "plum"), e.Shown(2, 0, "rope")]),
        ("plum", "wrench", [e.Shown(1, 0, "plum"), e.Passed(2)]),
        ("white", "rope", [e.Passed(1), e.Shown(2, 0, "rope")]),
        ("white", "wrench", [e.Passed(1), e.Passed(2)]),
    ],
)
def test_everyone_answers_in_order(suspect, weapon, answers):
    game = Position(options=Options(answers="all"), roll=(2, 3), scarlett="study", out=[2])
    told = game.play(Stay(), Suggest(suspect, weapon))
    while game.game.may.show:
        told = told + game.play(Show(game.game.may.show[0]))
    assert [event for event in told if isinstance(event, e.Passed | e.Shown)] == answers
    assert (game.game.waiting, game.may) == (0, {"accuse": True, "end_turn": True})


def test_a_view_keeps_every_answer_and_the_first_where_it_always_was():
    told = [e.Suggested(0, "plum", "rope", "study"), e.Shown(1, 0, "plum"), e.Shown(2, 0, "rope")]
    asker, last = (View(e.seen_by(seat, told)).suggestions[0] for seat in (0, 2))
    assert (asker.shows, asker.shown_by, asker.card) == ([(1, "plum"), (2, "rope")], 1, "plum")
    assert (last.shows, last.shown_by, last.card) == ([(1, None), (2, "rope")], 1, None)


def test_one_die_has_all_six_faces_and_sets_the_length_of_a_walk():
    setup = deal(b"seed", 3, Options(dice=1))
    assert {setup.dice(roll) for roll in range(100)} == {(face,) for face in range(1, 7)}
    game = Position(options=Options(dice=1), roll=(1,))
    assert game.events == [e.Rolled(0, (1,))] and len(game.may["move"]) == 1


@pytest.mark.parametrize(
    ("characters", "first"),
    [
        (("plum", "mustard", "scarlett"), 2),
        (("white", "mustard", "green"), 1),
        (("peacock", "green", "white"), 2),
        (("plum", "green", "peacock"), 1),
        (("peacock", "plum"), 0),
    ],
)
def test_scarlett_starts_or_else_the_next_who_is_played(characters, first):
    options = Options(first_turn="scarlett")
    for seed in (b"a", b"b", b"c"):
        _, events = begin(deal(seed, len(characters), options), characters, options)
        assert events[-1] == e.Turn(first)
    assert (
        begin(deal(b"", len(characters), options, Rig(first=1)), characters, options)[0].turn == 1
    )


def test_you_may_accuse_from_a_corridor_at_each_point_of_your_turn():
    game = Position(options=Options(accuse_from="anywhere"))
    assert game.may == {"roll": True, "accuse": True}
    game.play(Roll())
    assert game.may["accuse"]
    game.play(Move(game.game.may.move[0]))
    assert game.may == {"accuse": True, "end_turn": True}
    assert game.refuses(Suggest("plum", "rope"), "only in a room")
    assert game.refuses(Roll(), "accuse, or end your turn")
    assert game.play(Accuse(*ENVELOPE)) == [e.Accused(0, *ENVELOPE, True)]


def test_staying_gives_a_suggestion_once_for_each_call():
    game = Position(options=IF_CALLED, roll=(2, 3), scarlett="kitchen", plum="study")
    game.play(Stay())
    assert game.may == {"accuse": True, "end_turn": True}
    assert game.refuses(Suggest("plum", "rope"), "only if a suggestion brought you")

    game = Position(options=IF_CALLED, roll=(2, 3), scarlett=(4, 6), plum="study")
    game.play(Move("study"), Suggest("mustard", "wrench"), EndTurn(), Roll(), Stay())
    assert game.may["suggest"] == ("study",)
    game.play(Suggest("plum", "wrench"), EndTurn(), Roll(), Stay())
    assert "suggest" not in game.may, "Plum was named, and was there already"
    for _ in ("Scarlett", "Mustard"):
        game.play(EndTurn(), Roll(), Stay())
        assert "suggest" not in game.may


def test_a_clue_card_that_moves_the_drawer_is_an_arrival():
    options = replace(IF_CALLED, clue_cards=True)
    game = Position(options=options, clue="all_move", roll=(1, 2), scarlett="study")
    game.play(Stay(), Choose("hall"), Choose("hall"), Choose("hall"))
    assert game.may["suggest"] == ("hall",)
    game.play(EndTurn(), Roll(), Stay())
    assert "suggest" not in game.may


@pytest.mark.parametrize(("to", "keeps_it"), [("study", True), ("hall", False)])
def test_a_called_player_loses_the_suggestion_only_if_a_clue_card_takes_them_away(to, keeps_it):
    options = replace(IF_CALLED, clue_cards=True)
    game = Position(options=options, clue="all_move", roll=(2, 3), scarlett=(4, 6))
    game.game = replace(
        game.game, setup=replace(game.game.setup, loaded_dice=((2, 3), (1, 2), (2, 3)))
    )
    game.play(Move("study"), Suggest("plum", "wrench"))
    while game.game.may.show:
        game.play(Show(game.game.may.show[0]))
    game.play(EndTurn(), Roll(), Stay())  # Mustard draws the card
    game.play(Choose("lounge"), Choose(to), Choose("lounge"), EndTurn(), Roll(), Stay())
    assert game.game.turn == 2 and ("suggest" in game.may) == keeps_it


@pytest.mark.parametrize("seed", range(4))
def test_a_view_knows_whether_staying_will_give_a_suggestion(seed):
    match = new_match(4, replace(IF_CALLED, clue_cards=True, dice=1), seed)
    views, chance = [View(e.seen_by(seat, match.events)) for seat in range(4)], random.Random(seed)
    foreseen = set()
    for _ in range(1500):
        seat, may = match.game.waiting, match.game.may
        if may.stay and views[seat].dice != (1,):
            after = match.judge(e.Played(seat, "", "person", Stay())).game
            assert views[seat].may_suggest_on_stay == bool(after.may.suggest)
            foreseen.add(views[seat].may_suggest_on_stay)
        events = make(match, any_move(may, chance, accusing=0))
        for seat, view in enumerate(views):
            for event in e.seen_by(seat, events):
                view.apply(event)
    assert foreseen == {True, False}


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_each_needs_version_2_and_no_sentence_is_hashed(name):
    match = new_match(4, Options(clue_cards=True, **{name: HOUSE_RULES[name]}))
    events = played_out(match).events
    assert (match.terms.rules_version, audit(events)[0].verdict) == (2, "fair")
    drawn = [at for at, event in enumerate(events) if isinstance(event, e.ClueDrawn)]
    assert {events[at].text for at in drawn} == {""}
    assert View(events[: drawn[0] + 1]).clue.text == match.game.setup.deck[0].text


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_the_speed_rules_refuse_those_that_need_a_board_and_say_what_is_in_the_way(name):
    rule, speed = {name: HOUSE_RULES[name]}, {"rules": "speed"}
    clashes = name in ("dice", "accuse_from", "suggest_on_stay")
    assert in_the_way(Options(**rule), OptionChanges(**speed)) == ([name] if clashes else [])
    assert in_the_way(Options(**speed), OptionChanges(**rule)) == (["rules"] if clashes else [])
    assert in_the_way(Options(), OptionChanges(**speed, **rule)) == []
    if clashes:
        with pytest.raises(Refusal, match="The speed rules have no"):
            check_options(Options(**speed, **rule))
    else:
        check_options(Options(**speed, **rule))


def test_the_audit_names_a_loaded_die_and_false_spare_cards():
    events = played_out(new_match(4, Options(dice=1)), moves=9).events
    at = next(at for at, event in enumerate(events) if isinstance(event, e.Rolled))
    (die,) = events[at].dice
    events[at] = replace(events[at], dice=(die % 6 + 1,))
    assert f"got {die % 6 + 1}; the seed gives {die}." in audit(events)[0].summary

    true = new_match(4, FACE_UP)
    false = Match(true.terms, true.shares, KEY.sign)
    false.game = replace(true.game, setup=replace(true.game.setup, face_up=ENVELOPE[:2]))
    false.events[0] = false._started()
    assert "The deal was stacked" in audit(played_out(false, moves=9).events)[0].summary
