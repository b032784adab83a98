"""The proof in the manual, followed to the letter with none of our code, gives our results."""

import base64
import hashlib
import hmac
import itertools
import json
import re

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tests.command import ROOT, run

_CARDS = (ROOT / "docs/players/rules.md").read_text("utf-8").split("## ")[1]
KINDS = [re.findall("`(.*?)`", row) for row in _CARDS.splitlines() if "`" in row]
CARDS = [*itertools.chain(*KINDS)]
STARTERS = ["scarlett", "mustard", "white", "green", "peacock", "plum"]
TERMS = ["rules_version", "table", "attempt", "seats", "options", "referee_key", "rigged"]


def h(value):
    plain = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return hashlib.sha256((value if isinstance(value, str) else plain).encode()).digest()


def d(key, label):
    return hmac.digest(key, label.encode(), "sha256")


def below_in(key, label):
    stream = (byte for n in itertools.count() for byte in d(key, f"{label}:{n}"))
    return lambda n: next(byte for byte in stream if byte < 256 - 256 % n) % n


def shuffled(key, label, items):
    below, items = below_in(key, label), list(items)
    return [items.pop(below(len(items))) for _ in range(len(items))]


def dealt(terms, shares):
    seed = hmac.digest(
        hmac.digest(h(terms), bytes.fromhex("".join(shares)), "sha256"), b"clue-seed\1", "sha256"
    )
    seats, below = len(terms["seats"]), below_in(seed, "envelope")
    envelope = [kind[below(len(kind))] for kind in KINDS]
    pack = shuffled(seed, "cards", (card for card in CARDS if card not in envelope))
    rooms = sorted(shuffled(seed, "card_rooms", KINDS[2])[: 4 * (seats == 2)])
    options = terms["options"]
    dealt = len(pack) - (len(pack[len(rooms) :]) % seats if "spare_cards" in options else 0)
    places = shuffled(seed, "dealing", range(seats))
    hands = [sorted(pack[len(rooms) + p : dealt : seats], key=CARDS.index) for p in places]
    tied, below = range(seats), below_in(seed, "first")
    while len(tied) > 1:
        dice = {seat: below(6) for seat in tied}
        tied = [seat for seat in tied if dice[seat] == max(dice.values())]
    if options.get("first_turn") == "scarlett":
        played = [seat["character"] for seat in terms["seats"]]
        tied = [played.index(name) for name in STARTERS if name in played]
    salt, hand_salt = (d(d(seed, "salts"), name).hex() for name in ("envelope", "hand:0"))
    rolls = (below_in(d(seed, "dice"), f"roll:{n}") for n in range(3))
    return {
        "terms": terms,
        "anns_commitment": h(["clue-share", terms, "Ann", shares[1]]).hex(),
        "seed": seed.hex(),
        "envelope": envelope,
        "salt": salt,
        "envelope_hash": h(":".join(["clue-envelope", salt, *envelope])).hex(),
        "room_cards": dict(zip(rooms, pack, strict=False)),
        "hands": hands,
        "face_up": sorted(pack[dealt:], key=CARDS.index),
        "anns_hand_hash": h(":".join(["clue-hand", hand_salt, "0", *hands[0]])).hex(),
        "weapon_rooms": shuffled(seed, "weapons", KINDS[2])[:6],
        "first": tied[0],
        "rolls": [[1 + below(6) for _ in range(options.get("dice", 2))] for below in rolls],
    }


@pytest.mark.parametrize("version", [1, 2])
def test_the_test_vectors(version):
    page = (ROOT / "docs/programmers/proof.md").read_text("utf-8")
    vectors = json.loads(re.findall("```json\n(.*?)```", page, re.S)[version - 1])
    deal = dealt(vectors["terms"], [digit * 64 for digit in "012"])
    assert vectors["terms"]["rules_version"] == version
    assert {key: deal[key] for key in vectors} == vectors


@pytest.mark.parametrize(
    "record", ["v1/record-standard.jsonl", "v2/record-classic.jsonl", "v3/record-slow.jsonl"]
)
def test_a_record(record):
    path = ROOT / "tests/stored" / record
    _, started, *events, ended = map(json.loads, path.read_text().splitlines())
    deal = dealt({field: started[field] for field in TERMS}, ended["shares"])
    assert (deal["envelope_hash"], deal["hands"]) == (started["envelope_hash"], ended["hands"])
    assert deal["face_up"] == started.get("face_up", [])
    assert deal["rolls"] == [event["dice"] for event in events if event["type"] == "rolled"][:3]

    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(started["referee_key"]))
    key.verify(bytes.fromhex(started["signature"]), h(["clue-start", {**started, "signature": ""}]))
    watched = [
        {**event, "card": None} if event["type"] == "shown" else event
        for event in events
        if event["type"] not in ("hand", "envelope")
    ]
    digest = h(["clue-game", [started, *watched, {**ended, "game_hash": "", "signature": ""}]])
    key.verify(bytes.fromhex(ended["signature"]), digest)
    assert base64.b32encode(digest[:15]).decode() in run("verify", path).stdout.replace("-", "")
