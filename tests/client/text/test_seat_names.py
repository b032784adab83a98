"""One name for each seat, on every screen."""

from msgspec.structs import replace

from clue_client import AddBot, Configure, HandOver, OptionChanges, Start
from clue_client.actions.moves import read_seat
from clue_client.actions.people import hand_over, remove
from clue_client.text.names import knowledge_of, seat_names, token_label
from clue_client.text.people import changes, everyone_as_shown, roll_call
from clue_client.text.story import proof_details, sentences
from clue_protocol.cards import SUSPECTS, label
from clue_protocol.fairness import hand_overs
from clue_protocol.fairness.plain_words import plainly
from clue_protocol.view import View
from clue_protocol.wire.events import HandedOver, Revealed, Shown, Turn
from clue_protocol.wire.fields import Member, Side
from clue_protocol.wire.messages import Audit
from tests.live import caught_up, until
from tests.offline import new_match


def table(*names, you=None):
    """They play Scarlett, Mustard, Peacock and so on."""
    sides = tuple(
        Side(name, character, (Member(name, "easy" if name.startswith("Bot") else None),))
        for name, character in zip(names, SUSPECTS, strict=False)
    )
    return View([replace(new_match(len(names)).events[0], seats=sides, you=you)])


def tokens(view):
    return [token_label(view, suspect) for suspect in SUSPECTS]


def test_a_bot_goes_by_its_character_and_a_script_still_sees_its_name():
    view = table("Ann", "Bot 1", "Dad", you=0)
    assert seat_names(view) == knowledge_of(view).names == ("Ann", "Mustard", "Dad")
    assert tokens(view) == ["An", "Mu", "Da", "Pl", "Gr", "Wh"]
    assert sentences(Turn(1), view) == ["Mustard's turn."]
    assert view.names == ["Ann", "Bot 1", "Dad"]
    assert read_seat("mustard", view) == read_seat("bot 1", view) == 1


def test_the_start_tells_the_character_of_a_team_that_has_a_bot_in_it():
    started = table("Ann", "Bot 2", you=0).started
    team = Side("Ann & Bot 1", "scarlett", (Member("Ann", None), Member("Bot 1", "easy")))
    started = replace(started, seats=(team, started.seats[1]))
    assert sentences(started, View([started]))[1:3] == [
        "Ann & a bot (you): Miss Scarlett, 7 cards.",
        "Mustard: a bot, 7 cards.",
    ]


def test_a_bot_goes_by_its_full_name_where_a_person_has_its_characters():
    assert seat_names(table("mustard", "Bot 1")) == ("mustard", "Colonel Mustard")


def test_a_seat_that_is_handed_over_takes_the_newcomers_name():
    view = table("Ann", "Bot 1")
    view.apply(HandedOver(1, "Bot 1", "Zoe"))
    assert (seat_names(view)[1], tokens(view)[1]) == ("Zoe", "Zo")
    assert sentences(view.events[-1], view) == ["Zoe takes over from Mustard."]
    [note] = hand_overs.in_full(view.events, {})
    assert note == "Bot 1's place was handed to Zoe."
    verdict = Audit(False, "not_verified", "", notes=(note,))
    assert proof_details(verdict) == ["Mustard's place was handed to Zoe."]
    view.apply(HandedOver(0, "Ann", "Eve"))
    assert plainly(hand_overs.in_brief(view.events, {})) == (
        "Mustard's place handed to Zoe and Ann's place handed to Eve"
    )


async def test_a_bot_is_a_bot_until_the_deal_and_then_its_character(live):
    ann = await live.open()
    await caught_up(ann)
    alone = ann.view.lobby
    await ann.send(AddBot("easy"))
    await until(ann, lambda view: len(view.lobby.seats) == 2)
    assert [*changes(alone, ann.view.lobby)] == ["An easy bot has joined."]
    assert "Seat 2: A bot [easy]" in roll_call(ann.view.lobby)
    assert remove("bot", ann.view).name == "Bot 1"
    await ann.send(Start())
    await until(ann, lambda view: view.started)
    assert everyone_as_shown(ann.view.lobby) == [*seat_names(ann.view)] == ["Ann", "Mustard"]
    for typed in ("mustard to ann", "bot 1 to ann"):
        assert hand_over(typed, ann.view) == HandOver("Bot 1", "Ann")


async def test_a_bot_in_a_team_is_not_called_by_its_number(live):
    ann = await live.open()
    await ann.send(Configure(OptionChanges(teams=True)))
    await ann.send(AddBot("easy", team=0))
    await ann.send(AddBot("easy", team=1))
    await until(ann, lambda view: everyone_as_shown(view.lobby) == ["Ann", "A bot", "A bot"])
    await ann.send(Start())
    await until(ann, lambda view: view.started and view.lobby.phase == "playing")
    ours, theirs = map(label, ann.view.characters)
    assert seat_names(ann.view) == ("Ann & a bot", theirs)
    assert everyone_as_shown(ann.view.lobby) == ["Ann", f"{ours}'s bot", theirs]
    assert hand_over(f"{ours}'s bot to ann", ann.view) == HandOver("Bot 1", "Ann")


def test_no_two_tokens_are_alike_and_each_is_two_columns_wide():
    view = table("Sam", "Sara", "Mel", "山田", "🙂", "X", you=4)
    assert tokens(view) == ["Sm", "Sr", "Me", "山", "Gr", "X "]


def test_the_start_is_told_with_no_hash():
    view = table("Ann", "Bot 1")
    told = " ".join(sentences(view.started, view))
    assert "Mustard: a bot" in told and view.started.envelope_hash[:8] not in told


def test_a_card_is_never_taken_for_the_player_of_the_same_name():
    view = table("Ann", "Bot 1", you=0)
    assert sentences(Shown(1, 0, "mustard"), view) == ["Mustard showed you the Mustard card."]
    assert sentences(Revealed(1, "mustard"), view) == ["Mustard revealed the Mustard card."]
    assert sentences(Shown(1, 0, "plum"), view) == ["Mustard showed you Plum."]
