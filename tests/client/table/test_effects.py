"""Effects, on a clock that the test winds."""

import pytest
from msgspec.structs import replace

from clue_client import Accuse, Move, Prompt, Rig, Roll, Show, Start, Suggest
from clue_client.table.effects import Effects, Picture
from clue_client.table.situation import situation, title
from clue_protocol import board
from clue_protocol.options import Options
from clue_protocol.view import View
from clue_protocol.wire.events import Ended, Shown, Suggested, seen_by
from clue_protocol.wire.messages import CaughtUp
from tests.live import ENVELOPE, HANDS, move
from tests.offline import make, new_match, played_out

RIG = Rig(seed=1, envelope=ENVELOPE, hands=HANDS, first=0, dice=((6, 6),))
SPEED = {"rules": "speed"}


class Watched:
    """One seat's effects, beside a game."""

    def __init__(self, match, seat):
        self.match, self.seat, self.view, self.time = match, seat, View(), 100.0
        self.effects = Effects(self.view, lambda: self.time)
        self.tell(match.events[: len(match.terms.seats) + 2], play=False)

    def tell(self, events, play=True):
        for event in seen_by(self.seat, events):
            self.view.apply(event)
            self.effects.apply(event, play=play)

    def play(self, *moves):
        for one in moves:
            self.tell(make(self.match, one))

    def film(self):
        """Each picture with its time, until only news would change it."""
        frames = [(self.time, self.effects.now())]
        while (wait := self.effects.wait) is not None:
            self.time += wait + 1e-9
            frames.append((round(self.time, 3), self.effects.now()))
        return frames

    def pictures(self):
        return [picture for _, picture in self.film()]


def watched(seat, **options):
    rig = replace(RIG, dice=()) if options.get("rules") else RIG
    return Watched(new_match(3, Options(**options), rig=rig), seat)


def test_a_token_walks_square_by_square_while_the_view_is_already_there():
    bob = watched(1)
    start = bob.view.tokens["scarlett"]
    bob.play(Roll(), Move("lounge"))
    assert bob.view.tokens["scarlett"] == "lounge"
    places = [(picture.tokens or bob.view.tokens)["scarlett"] for picture in bob.pictures()]
    assert places[:-1] == board.path(start, "lounge") and len(places) > 5


def test_a_suggestion_goes_round_the_table_and_waits_for_whoever_must_show():
    bob = watched(1, **SPEED)
    bob.play(Suggest("green", "rope", "ballroom"))
    rows = [[row.text for row in picture.scene.rows] for picture in bob.pictures()]
    assert rows == [["You…", "Cat"], ["You pass", "Cat…"]]
    bob.play(Show("green"))
    *_, shown, gone = bob.pictures()
    assert (shown.scene.title, shown.scene.rows[1].text) == ("Ann suggests", "Cat shows Ann a card")
    assert gone == Picture()


def test_where_everyone_answers_the_scene_goes_on_after_a_card_is_shown():
    ann = watched(0, answers="all", **SPEED)
    ann.play(Suggest("green", "rope", "hall"), Show("hall"))
    assert [row.text for row in ann.pictures()[-1].scene.rows] == ["Bob shows you the Hall", "Cat…"]


def test_an_accusation_keeps_its_outcome_back_for_a_while():
    bob = watched(1, **SPEED)
    bob.play(Suggest(*ENVELOPE), Accuse("plum", "rope", "hall"))
    looking, wrong, _ = bob.pictures()
    assert looking.scene.stops_the_table and "Wrong" not in looking.scene.outcome[1]
    assert wrong.scene.outcome == ("bad", "Wrong! Ann is out of the running.")


def test_a_right_accusation_opens_the_envelope_card_by_card_and_then_cheers():
    bob = watched(1, **SPEED)
    bob.play(Suggest(*ENVELOPE), Accuse(*ENVELOPE))
    pictures = bob.pictures()
    assert [picture.opened for picture in pictures[:6]] == [None, 0, 1, 2, 3, None]
    assert pictures[5].cheer == 1 and pictures[-1] == Picture()


def test_a_prompt_cuts_effects_short_but_for_your_own_walk_and_an_accusations_outcome():
    ann, bob = watched(0), watched(1)
    for one in (ann, bob):
        one.play(Roll(), Move("lounge"))
        one.effects.give_way_to_a_prompt()
    assert len(ann.pictures()) > 5 and bob.pictures() == [Picture()]
    bob.play(Accuse("plum", "rope", "hall"))
    bob.effects.give_way_to_a_prompt()
    scene = bob.effects.now().scene
    assert scene.finished and not scene.stops_the_table


@pytest.mark.parametrize("options", [Options(clue_cards=True), Options(answers="all")])
def test_every_seat_and_a_watcher_see_the_pictures_change_at_the_same_times(options):
    match = played_out(new_match(4, options), moves=80)

    def times(seat):
        one, changes = Watched(match, seat), []
        for event in match.events[6:]:
            one.tell([event])
            changes += [time for time, _ in one.film()[1:]]
        return changes

    assert len(times(None)) > 100
    assert all(times(seat) == times(None) for seat in range(4))


def test_effects_never_fall_far_behind_quick_play():
    match = played_out(new_match(4), moves=200)
    bob = Watched(match, 1)
    bob.tell(match.events[6:-2])
    assert bob.film()[-1][0] - 100 < 12


@pytest.mark.parametrize("effects", [True, False])
async def test_the_setting_turns_effects_off(known_game, effects):
    ann, bob, _ = await known_game(first=1, options=SPEED, effects=effects)
    await move(bob, Suggest("green", "dagger", "hall"))
    await ann.next(Suggested)
    assert bool(ann.model.effects.now().scene) == effects


async def test_nothing_plays_while_catching_up(known_game, live, reader):
    ann, bob, cat = await known_game(first=1, options=SPEED)
    await move(bob, Suggest("green", "dagger", "hall"))
    await ann.next(Suggested)
    back = reader(await live.join(cat, "Ann"), effects=True)
    await back.next(Suggested)
    assert back.model.effects.now() == Picture()
    await back.next(CaughtUp)
    await move(cat, Show("green"))
    await back.next(Shown)
    assert back.model.effects.now().scene.finished


async def test_the_windows_title_does_not_give_the_ending_away(known_game):
    ann, bob, _ = await known_game(first=1, options=SPEED, effects=True)
    await move(bob, Suggest(*ENVELOPE))
    await move(bob, Accuse(*ENVELOPE))
    await ann.next(Ended)
    assert title(ann.model) == "Clue"
    ann.model.effects.skip()
    assert title(ann.model) == "Bob won! - Clue"


async def test_a_first_game_against_bots_waits_for_its_opening_tip(live, reader):
    [table] = await live.lobby(1, 2, Rig(seed=1, first=1), bot_seconds=3600)
    ann = reader(table, tips_seen=set())
    await table.send(Start())
    await ann.until(lambda: ann.model.waits_for_a_tip and table.view.lobby.paused)
    assert situation(ann.model).text == "The game waits while you read."
    [tip] = ann.model.alerts.pending
    ann.model.alerts.dismiss(tip)
    await ann.until(lambda: not table.view.lobby.paused)
    assert not any("paused" in paragraph.text for paragraph in ann.model.story.paragraphs)


async def test_friends_are_not_kept_waiting_by_one_persons_tip(known_game):
    ann, _, _ = await known_game(tips_seen=set())
    await ann.next(Prompt)
    assert ann.model.alerts.pending and not ann.model.waits_for_a_tip
