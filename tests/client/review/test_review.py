"""The review of a finished game."""

import re
from itertools import product

import pytest

from clue_client import Accuse, EndTurn, Move, Rig, Roll, Show, Suggest
from clue_client.bots import Bot
from clue_client.detective import Fact, Knowledge, fits
from clue_client.review import GameReview, whole_game
from clue_client.review.hindsight import rooms_on_offer, view_at
from clue_client.text.story import outcome
from clue_protocol import board
from clue_protocol.cards import KINDS, ROOMS
from clue_protocol.options import Options
from clue_protocol.view import View
from clue_protocol.wire.events import Abandoned, Played, seen_by
from tests.client.bots.games import finished
from tests.client.ui.screen.screens.test_replay import short_game
from tests.live import ENVELOPE, HANDS
from tests.offline import make, new_match, played_out


def game(*moves, **options):
    dice = () if options.get("rules") else ((3, 5),)
    rig = Rig(seed=1, envelope=ENVELOPE, hands=HANDS, first=0, dice=dice)
    match = new_match(3, Options(**options), rig=rig)
    for move in moves:
        make(match, move)
    if not match.over:
        match.enter(Abandoned("Ann"))
    return match.events


async def findings(events, seat):
    study = await GameReview(events, seat).study(seat)
    return {finding.name: [finding.title, *finding.lines] for finding in study.findings}


def test_the_whole_game_follows_from_its_start_and_end():
    events = played_out(new_match(2, Options(clue_cards=True))).events
    assert whole_game(events[0].seen_by(1), events[-1]) == events


async def test_a_seat_could_know_when_its_own_clues_left_one_answer():
    review = GameReview(short_game())
    await review.count()
    assert [review.could_know(seat) for seat in range(3)] == [None, None, 3]
    assert [len(answers) for answers in review.answers] == [6] * 3


async def test_your_own_wrong_accusation_tells_you_nothing_and_anothers_rules_one_answer_out():
    asking = Suggest("mustard", "rope", "hall"), Show("hall")
    plain = GameReview(game(*asking, EndTurn(), rules="speed"))
    wrong = GameReview(game(*asking, Accuse("white", "revolver", "kitchen"), rules="speed"))
    await plain.count()
    await wrong.count()
    fewer = [
        before[1] - after[1] for before, after in zip(plain.answers, wrong.answers, strict=True)
    ]
    assert fewer[0] == 0 and max(fewer) == 1


@pytest.mark.parametrize(
    ("seats", "options"),
    [
        (2, Options(clue_cards=True)),
        (3, Options(rules="speed")),
        (4, Options(spare_cards="face_up", answers="all", dice=1, suggest_on_stay="if_called")),
        (5, Options(spare_cards="face_up", clue_cards=True)),
    ],
)
async def test_the_counts_agree_with_a_search_and_the_deduction_is_true(seats, options):
    events = finished(new_match(seats, options, seed=3), [Bot() for _ in range(seats)]).events
    review, ended = GameReview(events), events[-1]
    holders = {card: seat for seat, hand in enumerate(ended.hands) for card in hand}
    holders |= dict.fromkeys(ended.envelope, "envelope")
    for seat in range(seats):
        study, answers = await review.study(seat), review.answers[seat]
        assert answers == sorted(answers, reverse=True) and answers[-1] >= 1
        for step in study.steps:
            if step.text.endswith(" is in the envelope."):
                assert all(holders[card] == "envelope" for card, _ in step.cells)
    turn = len(answers) // 2
    knowledge = Knowledge.of(view_at(events, seat, review.turn_ends[turn]))
    tries = (
        [*knowledge.facts, Fact("has", "envelope", cards)] for cards in product(*KINDS.values())
    )
    assert answers[turn] == sum(fits(knowledge.only(facts)) for facts in tries)
    won = await review.study(ended.winner)
    assert {card for card, _ in won.steps[-1].cells} == {*ended.envelope}


async def test_the_findings_name_the_best_the_wasted_and_what_gave_it_away():
    cat = await findings(short_game(), 2)
    assert cat["could_know"] == [
        "You could have known on turn 3 of 5",
        "You accused on turn 5, 1 turn of your own later.",
    ]
    assert cat["best"][0].startswith("Your best suggestion, on turn 3: from ")
    ann = await findings(short_game(), 0)
    assert ann["winner"][0] == "What gave it away to Cat, on turn 3"
    assert ann["winner"][1].endswith(" Nobody could answer.")
    assert ann["wasted"][0].startswith("Your most wasted suggestion, on turn 1: from 120")
    made, better = (int(re.findall("[0-9]+", line)[0]) for line in ann["wasted"][2:])
    assert "was likely to leave" in ann["wasted"][3] and better < made <= 120
    assert cat["best"][1:] == ["You asked White, Wrench, Study."]  # and no other is called best


async def test_a_winner_who_could_not_know_is_said_to_have_guessed():
    events = game(
        Suggest("mustard", "rope", "hall"), Show("hall"), Accuse(*ENVELOPE), rules="speed"
    )
    assert "it was a guess" in (await findings(events, 1))["winner"][1]


async def test_a_game_that_was_abandoned_at_once_has_a_review():
    assert [*await findings(game(), 0)] == ["could_know"]


def test_the_best_that_you_had_is_among_the_rooms_that_your_roll_reached():
    events = game(Roll(), Move("lounge"), Suggest("white", "rope"))
    reached = {*board.walks(board.STARTS["scarlett"], most=8)} & {*ROOMS}
    assert [*rooms_on_offer(events, 0).values()] == [reached] == [{"lounge"}]
    speed = rooms_on_offer(short_game(), 0)
    assert [*speed.values()] == [{*ROOMS}] * 2


async def test_the_chart_in_words_gives_each_number_with_its_turn():
    review = GameReview(short_game())
    await review.count()
    (ann, _, cat), lines = review.answers, [*review.chart_in_words()]
    assert lines[1].endswith(
        f": {ann[0]} at the deal, {ann[2]} after turn 2 and {ann[5]} after turn 5."
    )
    assert lines[3].endswith(
        f": {cat[0]} at the deal, {cat[1]} after turn 1 and 1 after turn 3, so could know then."
    )


async def test_another_players_review_says_their_name():
    review = GameReview(short_game(), you=0)
    told = " ".join([*await review.in_words(2), *await review.deduction_in_words(2)])
    assert "Cat could have known on turn 3" in told and "Cat's best suggestion" in told
    assert "Cat does not hold" in told and "You could" not in told and "you do not" not in told


async def test_a_stand_ins_moves_are_not_graded_and_its_win_says_so():
    match = new_match(
        3, Options(rules="speed"), rig=Rig(seed=1, envelope=ENVELOPE, hands=HANDS, first=0)
    )
    for seat, move in ((0, Suggest(*ENVELOPE)), (0, Accuse(*ENVELOPE))):
        match.enter(Played(seat, "Ann", "stand_in", move))
    ann = await findings(match.events, 0)
    assert (
        "best" not in ann and ann["could_know"][1] == "A stand-in made the accusation, on turn 1."
    )
    views = (View(seen_by(seat, match.events)) for seat in (0, 1))
    assert [outcome(view.ended, view) for view in views] == [
        "A stand-in won for you!",
        "A stand-in won for Ann!",
    ]
