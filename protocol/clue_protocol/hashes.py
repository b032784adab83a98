"""Defines every byte that is hashed or signed. docs/programmers/proof.md gives the construction."""

import base64
import hashlib
import json
from collections.abc import Sequence

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from msgspec.structs import replace

from clue_protocol.cards import Card, Room, Triple
from clue_protocol.wire.events import Ended, Event, Started, seen_by
from clue_protocol.wire.fields import Rig, Terms


def canonical(value: object) -> bytes:
    """Encodes a value for hashing: JSON in UTF-8, with sorted keys and no spaces."""
    plain = msgspec.to_builtins(value)
    return json.dumps(plain, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def table_id(code: str) -> str:
    """Returns a table's id for records and logs, which must not hold its secret code."""
    return _sha256(f"clue-table:{code}".encode())


def contributors(terms: Terms) -> list[str | None]:
    """Lists who gives a share of the seed, in order. None is the referee."""
    return [None, *(m.name for side in terms.seats for m in side.members if m.share)]


def commitment(terms: Terms, contributor: str | None, share: str) -> str:
    """Returns the hash that binds a contributor to a share, without revealing it."""
    return _sha256(canonical(["clue-share", terms, contributor, share]))


def seed_of(terms: Terms, shares: Sequence[str], rig: Rig | None = None) -> bytes:
    if rig and rig.seed is not None:
        return hashlib.sha256(f"clue-rigged:{rig.seed}".encode()).digest()
    context = hashlib.sha256(canonical(terms)).digest()
    return HKDF(SHA256(), 32, salt=context, info=b"clue-seed").derive(
        bytes.fromhex("".join(shares))
    )


def envelope_hash(salt: str, cards: Triple) -> str:
    return _sha256(":".join(["clue-envelope", salt, *cards]).encode())


def hand_hash(salt: str, seat: int, cards: Sequence[Card]) -> str:
    return _sha256(":".join(["clue-hand", salt, str(seat), *cards]).encode())


def room_hash(salt: str, room: Room, card: Card) -> str:
    return _sha256(":".join(["clue-room", salt, room, card]).encode())


def start_hash(started: Started) -> str:
    """Returns the hash that the referee signs at the deal, which is the same for every seat."""
    return _sha256(canonical(["clue-start", replace(started, you=None, signature="")]))


def game_hash(events: list[Event], ended: Ended) -> str:
    """Hashes the game as a watcher saw it. The shares and moves in `ended` fix every secret."""
    story = [*seen_by(None, events), replace(ended, game_hash="", signature="")]
    return _sha256(canonical(["clue-game", story]))


def story_digest(events: Sequence[Event]) -> str:
    """Hashes the events that one client was sent, to tell whether a server still has the same."""
    return _sha256(b"".join(map(canonical, events)))


def game_code(digest: str) -> str:
    """Spells the first 120 bits of a game's hash, for people to compare."""
    letters = base64.b32encode(bytes.fromhex(digest)[:15]).decode()
    return "-".join(letters[at : at + 4] for at in range(0, len(letters), 4))


class RefereeKey:
    """The referee's Ed25519 key, from 32 secret bytes."""

    def __init__(self, secret: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(secret)
        self.public = self._key.public_key().public_bytes_raw().hex()

    def sign(self, digest: str) -> str:
        return self._key.sign(bytes.fromhex(digest)).hex()


def is_signed(public_key: str, digest: str, signature: str) -> bool:
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
        key.verify(bytes.fromhex(signature), bytes.fromhex(digest))
    except (InvalidSignature, ValueError):
        return False
    return True
