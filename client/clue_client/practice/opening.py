"""Deals a game for practice, with no referee's keys and no other player's share of the seed."""

from clue_client.text.names import LEARNER
from clue_protocol.cards import Suspect
from clue_protocol.chance import derive
from clue_protocol.match import NO_HASH, Match
from clue_protocol.options import Options
from clue_protocol.rules.versions import new_terms
from clue_protocol.wire.fields import Member, Rig, Side

YOU = 0  # the learner's seat
_PLAYERS: dict[str, Suspect] = {LEARNER: "scarlett", "Ann": "white", "Bob": "mustard"}


def practice_match(seed: bytes, rig: Rig | None = None) -> Match:
    """Deals the standard game to you, Ann and Bob. A seed gives the same deal on any system."""
    sides = tuple(Side(name, character, (Member(name),)) for name, character in _PLAYERS.items())
    terms = new_terms(NO_HASH, 1, sides, Options(), NO_HASH)
    return Match(terms, [derive(seed, "share").hex()], None, rig)
