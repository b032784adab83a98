"""The rating, and what past games say of a person's own play."""

from datetime import date

import pytest

from clue_client import Accuse, EndTurn, Suggest
from clue_client.practice.progress import Progress, accusation_timing, greeting
from clue_client.practice.rating import BOT_RATINGS, FIRST_RATING, ratings, suitable_bots
from clue_client.review.past_games import players_and_levels
from clue_client.storage.past_games import PastGame
from clue_client.storage.profile import Profile
from clue_protocol.cards import SUSPECTS
from clue_protocol.fairness.audit import audit
from clue_protocol.fairness.record import write_record
from clue_protocol.options import Options
from clue_protocol.wire.events import Played
from clue_protocol.wire.fields import Member, Side
from tests.offline import NAMES, make, new_match

TODAY = date(2026, 3, 2)


def against(level, winner, **more):
    """A game of Ann's, in seat 0, against three bots."""
    members = [Member("Ann"), *(Member(f"Bot {n}", level) for n in (1, 2, 3))]
    dealt = tuple(Side(it.name, who, (it,)) for it, who in zip(members, SUSPECTS, strict=False))
    seats = tuple((it.name,) for it in members)
    return PastGame("", None, TODAY, seats, winner, 9, dealt, **more), 0


def after(*games):
    return [*ratings(games)][-1]


def test_a_win_over_better_bots_gains_more_and_a_loss_to_them_costs_less():
    results = [after(against(level, winner)) for winner in (1, 0) for level in BOT_RATINGS]
    assert results == sorted(set(results)) and results[2] < FIRST_RATING < results[3]


@pytest.mark.parametrize("level", BOT_RATINGS)
def test_a_fair_share_of_wins_leads_to_the_bots_own_mark(level):
    rating = after(*(against(level, n % 4) for n in range(120)))
    assert abs(rating - BOT_RATINGS[level]) < 100 and suitable_bots(rating) == level


def test_rigged_and_abandoned_games_and_a_stand_ins_win_do_not_count():
    games = [against("hard", None), against("hard", 0, rigged=True)]
    assert [*ratings([*games, against("hard", 0, won_by_stand_in=True)])] == [None] * 3


def test_a_past_game_names_each_bots_level():
    assert players_and_levels(against("hard", 0)[0]).count("(hard)") == 3


def ann_wins(late, agent="person"):
    """Ann names the envelope's cards at her first turn, and accuses so many turns later."""
    match = next(
        it
        for seed in range(99)
        if (it := new_match(3, Options(rules="speed"), seed)).game.waiting == 0
    )
    envelope = match.game.setup.envelope
    for _ in range(3 * late):
        make(match, Suggest(*envelope))
        make(match, EndTurn())
    make(match, Suggest(*envelope))
    match.enter(Played(0, NAMES[0], agent, Accuse(*envelope)))
    return match.events


@pytest.mark.parametrize(
    ("late", "seat", "said"),
    [
        (0, 0, "You accused as soon as you could have known."),
        (2, 0, "You accused 2 turns after you could have known."),
        (2, 1, "You could have known, and did not accuse."),
    ],
)
def test_the_turns_between_knowing_and_accusing(late, seat, said):
    assert accusation_timing(ann_wins(late), seat) == said


def saved(events):
    profile = Profile.in_memory()
    profile.records.save(write_record(events), audit(events)[0])
    return profile


def test_a_game_that_was_only_watched_gives_no_rating():
    profile = saved(ann_wins(0))
    profile.settings.remember(name="Wes")
    assert greeting(profile, TODAY) == []


def test_nor_does_one_that_a_stand_in_won():
    profile = saved(ann_wins(0, "stand_in"))
    profile.settings.remember(name="Ann")
    assert Progress(profile).curve == [] and "Not rated." in Progress(profile).lines()[0]


def test_the_greeting_has_the_rating_the_most_help_in_the_game_and_the_streak():
    profile = saved(ann_wins(1))
    profile.settings.remember(name="Someone else now", puzzle_days={TODAY})
    for level in ("facts", "full", "notes"):
        profile.help_used.add(Progress(profile).games[0].deal, 0, level)
    first, rating = Progress(profile).curve
    assert first < rating
    assert greeting(profile, TODAY) == [
        f"Your rating is {rating}. You played with hints on.",
        "Normal bots would suit you next. Puzzle streak: 1 day.",
    ]
    assert Progress(profile).lines()[0].endswith("You accused 1 turn after you could have known.")
