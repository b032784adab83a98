import subprocess
import sys
from random import Random

import numpy as np
import pytest

from clue_client import Bot, HardBot
from clue_client.bots.hard import belief
from clue_client.bots.hard.accusing import worth_accusing
from clue_client.bots.hard.belief import believe
from clue_client.bots.hard.likelihoods import likelihoods, passed_over
from clue_client.detective import Knowledge, deduce
from clue_protocol.cards import CARDS, ROOMS
from clue_protocol.options import Options
from clue_protocol.wire.events import Moved, Revealed
from clue_protocol.wire.intents import Accuse, Suggest
from tests.client.bots.games import ENVELOPE, HANDS, finished, play, seated, speed_game
from tests.offline import make, new_match


def chance(match, card, holder):
    return seated(match, HardBot, seat=0).chance(card, holder)


@pytest.mark.parametrize("seats", [2, 4, 6])
def test_without_its_guesses_the_belief_is_the_detectives_odds(seats, monkeypatch):
    monkeypatch.setattr(belief, "likelihoods", lambda _, hs: ([np.ones(len(h)) for h in hs], {}))
    match, bots = new_match(seats), [Bot() for _ in range(seats)]
    for _ in play(match, bots):
        if len(bots[0].view.suggestions) == 5:
            break
    sheet = deduce(Knowledge.of(bots[0].view))
    odds = [sheet.odds(card, holder) for card in CARDS for holder in sheet.holders]
    assert believe(bots[0].view).cells.ravel().tolist() == pytest.approx(odds, abs=1e-9)


def test_a_player_is_trusted_until_caught_naming_their_own_cards():
    def after(*named):
        return speed_game("peacock dagger kitchen peacock", *named)

    trusted = chance(after("green lead_pipe study green"), "lead_pipe", 1)
    caught = chance(after("peacock lead_pipe study study"), "lead_pipe", 1)
    assert 1.4 * trusted < caught


def test_a_player_who_keeps_naming_one_card_of_their_own_is_taken_to_count():
    mine = "peacock dagger lounge peacock"
    theirs = "plum candlestick study candlestick"

    def counts(*named):
        turns = [turn for asked in named for turn in (mine, asked, theirs)]
        return believe(seated(speed_game(*turns), HardBot, seat=0).view).counting[1]

    honest = counts("scarlett rope ballroom ballroom", "mustard rope conservatory mustard")
    bluffing = counts("peacock rope ballroom ballroom", "peacock rope conservatory conservatory")
    assert honest < 0.5 < bluffing


def test_its_first_suggestion_names_its_own_cards_as_often_as_any_others():
    hard, named = seated(speed_game(), HardBot), []
    for seed in range(300):
        hard.random = Random(seed)
        named += hard.what_to_suggest(ROOMS)
    assert sum(card in HANDS[0] for card in named) / len(named) == pytest.approx(0.28, abs=0.04)


def test_it_bluffs_more_among_players_who_count():
    match = speed_game(
        "peacock dagger lounge peacock",
        "white rope study white",
        "plum rope kitchen kitchen",
    )
    hard = seated(match, HardBot, seat=0)

    def own_cards(counting):
        planner = hard._planner(hard._belief._replace(counting={1: counting, 2: counting}))
        named = [card for seed in range(100) for card in planner.best(ROOMS, Random(seed))]
        return sum(card in HANDS[0] for card in named)

    assert own_cards(1) > own_cards(0) + 10


@pytest.mark.parametrize("asked", ["green rope hall green", "plum rope hall"])
def test_its_guesses_outlast_hundreds_of_the_same_suggestion(asked, monkeypatch):
    match = speed_game(*["mustard rope hall", asked, "peacock rope hall peacock"] * 400)
    weighed = []

    def spy(view, hands):
        weighed.append(likelihoods(view, hands))
        return weighed[-1]

    monkeypatch.setattr(belief, "likelihoods", spy)
    believe(seated(match, seat=0).view)
    [(weights, _)] = weighed
    assert [weight.max() for weight in weights] == [1] * 4


def test_a_wrong_accusation_is_taken_to_be_nearly_right():
    match = speed_game("peacock dagger lounge peacock", "white rope study white")
    before = chance(match, "plum", "envelope")
    make(match, Accuse("plum", "rope", "lounge"))
    assert chance(match, "plum", "envelope") > 1.3 * before


def test_it_shows_a_card_that_was_seen_or_else_one_of_a_kind_that_it_holds_few_of():
    hard = seated(speed_game(), HardBot)
    cards = ("scarlett", "candlestick", "ballroom")
    assert hard.what_to_show(cards, 1) == "candlestick"
    hard.view.has_seen["ballroom"].add(1)
    assert hard.what_to_show(cards, 1) == "ballroom"


def test_a_subclass_can_ask_for_its_chances():
    hard = seated(speed_game("plum rope hall"), HardBot, seat=0)
    assert hard.best_guess == (ENVELOPE, pytest.approx(1))
    assert hard.chance("plum") == hard.chance("scarlett", 0) == pytest.approx(1)
    with pytest.raises(ValueError, match="no holder 'Ann'"):
        hard.chance("plum", "Ann")
    with pytest.raises(ValueError, match="no card 'spa'"):
        hard.chance("spa")


def test_extending_it_does_not_import_numpy():
    program = "import sys; from clue_client import HardBot; type('Mine', (HardBot,), {})().sit(1)"
    done = subprocess.run([sys.executable, "-c", f"{program}; sys.exit('numpy' in sys.modules)"])
    assert done.returncode == 0


def test_a_settled_kind_is_asked_with_a_card_of_its_own():
    match = speed_game(
        "plum candlestick ballroom", "green dagger study green", "peacock wrench library peacock"
    )
    hard = seated(match, HardBot, seat=0)
    suspect, weapon, _ = hard.what_to_suggest(("hall", "study", "kitchen"))
    assert suspect in ("scarlett", "mustard")
    assert weapon != "candlestick"


@pytest.mark.parametrize(
    ("odds", "rivals_are_close", "accuses"),
    [(0.6, False, False), (0.6, True, True), (0.2, True, False), (0.995, False, True)],
)
def test_it_gambles_on_good_odds_when_a_rival_is_about_to_win(odds, rivals_are_close, accuses):
    turns = ["plum rope ballroom", "plum rope lounge lounge", "plum rope kitchen kitchen"]
    turns += ["plum rope library library", "plum rope study study", "plum rope library library"]
    view = seated(speed_game(*turns * rivals_are_close), HardBot, seat=0).view
    believed = believe(view)._replace(chance=odds)
    assert worth_accusing(believed, view) == accuses


def test_a_room_that_a_player_leaves_counts_as_passed_over_until_they_return():
    hard = seated(new_match(3), HardBot, seat=0)

    def after(*moves):
        for to, how in moves:
            hard.tell(Moved("mustard", to, how))
        return [CARDS[card] for card in passed_over(hard.view)[1].nonzero()[0]]

    assert after(("study", "suggestion"), ("hall", "suggestion")) == []
    assert after(("study", "walk")) == ["hall"]
    assert after(("hall", "walk")) == ["study"]


def test_it_plays_on_when_the_referee_contradicts_itself():
    match = speed_game()
    hard = seated(match, HardBot)
    hard.tell(Revealed(1, "scarlett"))
    assert believe(hard.view) is None
    assert isinstance(hard.answer(match.prompt), Suggest)


@pytest.mark.parametrize("options", [Options(), Options(rules="speed")])
def test_it_beats_two_normals_more_often_than_not(options):
    games = [finished(new_match(3, options, seed), [HardBot(), Bot(), Bot()]) for seed in range(30)]
    assert sum(match.events[-1].winner == 0 for match in games) > 15


@pytest.mark.parametrize("seats", [2, 4])
def test_a_table_of_hard_bots_ends(seats):
    match = finished(new_match(seats, Options(clue_cards=True)), [HardBot() for _ in range(seats)])
    assert match.events[-1].winner is not None
