"""The proof in the manual, followed to the letter with none of our code, gives our results."""

import json
import random
import re

import pytest

from clue_protocol import hashes
from clue_protocol.cards import ROOMS, SUSPECTS, WEAPONS
from clue_protocol.fairness.audit import audit_record
from clue_protocol.fairness.record import write_record
from clue_protocol.match import Match
from clue_protocol.options import Options
from clue_protocol.rules import completed_rig
from clue_protocol.rules.versions import new_terms
from clue_protocol.wire.codec import read_intent
from clue_protocol.wire.events import Abandoned, Played
from clue_protocol.wire.fields import Member, Rig, Side
from tests.command import ROOT
from tests.offline import HOUSE_RULES
from tests.second_verifier import BOARD, PAGE, Deal, h, verify


@pytest.mark.parametrize("version", [1, 2])
def test_the_test_vectors(version):
    vectors = json.loads(re.findall("```json\n(.*?)```", PAGE, re.S)[version - 1])
    terms, shares = vectors.pop("terms"), [digit * 64 for digit in "012"]
    deal = Deal(terms, shares)
    found = vars(deal) | {
        "anns_commitment": h(["clue-share", terms, "Ann", shares[1]]).hex(),
        "seed": deal.seed.hex(),
        "salt": deal.salt("envelope"),
        "envelope_hash": deal.sealed("envelope", deal.envelope),
        "anns_hand_hash": deal.sealed("hand:0", deal.hands[0]),
        "rolls": [*map(deal.roll, range(3))],
    }
    assert terms["rules_version"] == version
    assert {key: found[key] for key in vectors} == vectors


def test_the_board_is_ours():
    assert (ROOT / "protocol/clue_protocol/board.txt").read_text() == BOARD


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/stored/*/record-*.jsonl")), ids=lambda path: path.stem
)
def test_a_stored_record(path):
    assert verify(path.read_bytes()) == audit_record(path.read_bytes())[0].code


def random_move(may, chance):
    pick = chance.choice
    cards = {"suspect": pick(SUSPECTS), "weapon": pick(WEAPONS)}
    rooms = [place for place in may.move if place in ROOMS]
    moves = [
        *({"type": "move", "to": to} for to in rooms or may.move[-2:]),
        *({"type": "passage", "to": to} for to in may.passage),
        *({"type": "suggest", "room": room, **cards} for room in may.suggest * 3),
        *({"type": "show", "card": card} for card in may.show),
        *({"type": "choose", "value": value} for value in may.choose),
        *({"type": kind} for kind in ("roll", "stay", "end_turn") if getattr(may, kind)),
    ]
    if may.accuse and chance.random() < 0.004:
        return read_intent({"type": "accuse", "room": pick(ROOMS), **cards})
    return read_intent(pick(moves))


def random_record(seats, options, rig, chance):
    names = [f"Zoë <{seat}>" for seat in range(seats)]
    sides = tuple(
        Side(name, character, (Member(name, None, True),))
        for name, character in zip(names, chance.sample(SUSPECTS, seats), strict=True)
    )
    key = hashes.RefereeKey(bytes(32))
    terms = new_terms(hashes.table_id("CODE"), 1, sides, options, key.public, rig is not None)
    shares = [chance.randbytes(32).hex() for _ in range(seats + 1)]
    match = Match(terms, shares, key.sign, rig and completed_rig(rig, b"", seats, options))
    while (seat := match.game.waiting) is not None:
        move = Played(seat, names[seat], "person", random_move(match.game.may, chance))
        match.enter(move if len(match.entries) < 600 else Abandoned(None))
    return write_record(match.events)


@pytest.mark.parametrize(
    ("seats", "options", "rig"),
    [
        (2, Options(clue_cards=True, room_cards="corners", bot_seconds=0.5), None),
        (3, Options(clue_cards=True), Rig(seed=7, dice=((1, 1),) * 60, first=2)),
        (4, Options(clue_cards=True, **HOUSE_RULES), Rig(hands=(("rope",),), dice=((1,),) * 60)),
        (5, Options(move_hours=24, **HOUSE_RULES), None),
        (6, Options(rules="speed"), None),
    ],
)
def test_a_random_game(seats, options, rig):
    record = random_record(seats, options, rig, random.Random(seats))
    assert verify(record) == audit_record(record)[0].code
