"""Records that a dishonest referee has hashed and signed, so that only the audit's checks tell."""

import pytest
from msgspec.structs import replace

from clue_protocol.fairness.audit import audit, audit_record
from clue_protocol.fairness.record import write_record
from clue_protocol.match import Match
from clue_protocol.options import Options
from clue_protocol.wire.events import Abandoned, HandedOver, Passed, Played, Rolled, Shown, seen_by
from clue_protocol.wire.fields import Member, Rig
from clue_protocol.wire.intents import Accuse, Roll
from tests.offline import KEY, new_match, played_out

ANN_FIRST = Rig(first=0)


def audited(match, *entries):
    for entry in (*entries, Abandoned(None)):
        match.enter(entry)
    return audit_record(write_record(match.events))[0]


def test_a_rig_passes_only_if_the_start_declared_it():
    declared = new_match(rig=Rig(envelope=("white", "wrench", "study")))
    hidden = Match(replace(declared.terms, rigged=False), declared.shares, KEY.sign, declared.rig)
    assert audited(declared).verdict == "rigged"
    assert audited(hidden).problems == ("The game was rigged, and its start did not say so.",)


@pytest.mark.parametrize(
    ("entries", "name"),
    [
        ([Played(0, "Bob", "person", Roll())], "Bob"),
        ([Played(0, "Zed", "stand_in", Roll())], "Zed"),
        ([HandedOver(0, "Bob", "Zed")], "Bob"),
        ([HandedOver(3, "Ann", "Zed")], "Ann"),
        ([HandedOver(0, "Ann", "Zed"), Played(0, "Ann", "person", Roll())], "Ann"),
    ],
    ids=["another seat", "a stranger", "hand-over", "no such seat", "after a hand-over"],
)
def test_an_entry_in_the_name_of_someone_who_is_not_in_that_seat_fails(entries, name):
    verdict = audited(new_match(rig=ANN_FIRST), *entries)
    assert verdict.problems == (f"The record puts {name} in a seat where they did not sit.",)


def test_whoever_is_handed_a_seat_may_move_in_it():
    entries = HandedOver(0, "Ann", "Zed"), Played(0, "Zed", "person", Roll())
    assert audited(new_match(rig=ANN_FIRST), *entries).ok


@pytest.mark.parametrize(
    ("level", "agent", "true"),
    [
        (None, "person", True),
        (None, "stand_in", True),
        (None, "bot", False),
        ("easy", "bot", True),
        ("easy", "person", False),
    ],
)
def test_a_move_is_a_bots_exactly_if_a_bot_sits_there(level, agent, true):
    match = new_match(rig=ANN_FIRST)
    ann, *others = match.terms.seats
    seats = (replace(ann, members=(Member("Ann", bot=level, share=True),)), *others)
    match = Match(replace(match.terms, seats=seats), match.shares, KEY.sign, ANN_FIRST)
    problems = audited(match, Played(0, "Ann", agent, Roll())).problems
    assert problems == (() if true else ("The record mistakes whether Ann is a bot.",))


def test_a_false_signature_on_the_deal_fails_though_the_games_is_true():
    honest, signers = new_match(), iter([lambda _: "0" * 128, KEY.sign])
    match = Match(honest.terms, honest.shares, lambda digest: next(signers)(digest))
    assert audited(match).problems == ("The referee's signature on the deal is false.",)


def finished(seats=3):
    match = new_match(seats)
    match.enter(Abandoned(None))
    return match.events


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"salt": "0" * 64}, "The envelope was swapped"),
        ({"shares": ()}, "A share of the seed was ignored"),
        ({"shares": ("0" * 64,) * 4}, "The referee's share of the seed is not"),
        ({"shares": (*finished()[-1].shares[:3], "0" * 64)}, "Cat's share of the seed is not"),
        ({"signature": "0" * 128}, "signature on the game is false"),
        ({"game_hash": "0" * 64}, "is not the game that was played"),
        ({"moves": ()}, 'the story has "abandoned"'),
        ({"moves": (Played(5, "Fay", "person", Roll()),)}, 'the story has "abandoned"'),
    ],
)
@pytest.mark.parametrize("unknown", [None, 'a field "bell"'])
def test_a_false_opening_fails_whatever_else_the_game_holds(change, words, unknown):
    *events, ended = finished()
    verdict, _ = audit([*events, replace(ended, **change)], None, unknown)
    assert verdict.verdict == "false" and words in verdict.summary


def test_a_game_ends_once_and_only_when_it_is_over():
    *events, abandoned, ended = finished()
    assert audit([*events, abandoned, ended, ended])[0].verdict == "false"
    assert audit([*events, replace(ended, moves=())])[0].verdict == "false"


@pytest.mark.parametrize(
    "options", [Options(rules="speed", clue_cards=True), Options(teams=True)], ids=range(2)
)
def test_options_that_no_table_could_have_fail(options):
    assert "No such game can be dealt" in audited(new_match(3, options)).summary


def test_what_is_not_understood_is_not_verified():
    started, *rest = finished()
    newer, _ = audit([replace(started, rules_version=99), *rest])
    assert newer.verdict == "not_verified" and "newer rules" in newer.summary
    for told in ([started, *rest], [started], rest):
        verdict, _ = audit(told, None, 'a field "bell"')
        assert verdict.verdict == "not_verified" and '"bell"' in verdict.summary


@pytest.mark.parametrize("seat", [0, None])
def test_one_seats_view_of_an_honest_game_is_not_verified(seat):
    verdict, _ = audit(seen_by(seat, finished()))
    assert verdict.verdict == "not_verified" and "one client was told" in verdict.summary


@pytest.mark.parametrize("weapon", ["wrench", "rope"])
def test_a_stand_in_may_accuse_only_rightly(weapon):
    rig = Rig(first=0, envelope=("white", "wrench", "study"))
    match = new_match(3, Options(accuse_from="anywhere"), rig=rig)
    match.enter(Played(0, "Ann", "stand_in", Accuse("white", weapon, "study")))
    if weapon == "rope":
        assert audited(match).problems == ("A stand-in accused wrongly for Ann.",)
    else:
        verdict, _ = audit(match.events)
        assert verdict.stand_ins == (1, 0, 0)
        assert verdict.notes == ("A stand-in made 1 move for Ann.",)


def test_a_verdict_says_who_gave_no_share():
    match = new_match(2)
    ann, bob = match.terms.seats
    seats = replace(ann, members=(Member("Ann"),)), replace(bob, members=(Member("Bob", "easy"),))
    verdict = audited(Match(replace(match.terms, seats=seats), match.shares[:1], KEY.sign))
    assert verdict.summary == "Fair game, ended early: envelope, deal and 0 answers check out."
    assert verdict.notes == (
        "Ann gave no share of the seed.",
        "The referee alone chose the seed.",
        "The limit on its length ended the game early.",
    )


def test_a_verdict_counts_what_it_checked():
    events = played_out(new_match(), moves=40).events
    rolls = sum(isinstance(event, Rolled) for event in events)
    answers = sum(isinstance(event, Passed | Shown) for event in events)
    summary = f"Fair game: envelope, deal, {rolls} rolls and {answers} answers check out."
    assert audit(events)[0].summary == summary


def test_a_verdict_names_who_was_handed_a_seat_and_who_ended_the_game():
    match = new_match(rig=ANN_FIRST)
    for entry in HandedOver(0, "Ann", "Zed"), Played(0, "Zed", "person", Roll()), Abandoned("Bob"):
        match.enter(entry)
    verdict, _ = audit(match.events)
    assert "with Ann's place handed to Zed" in verdict.summary
    assert verdict.notes == ("Ann's place was handed to Zed.", "Bob ended the game early.")
