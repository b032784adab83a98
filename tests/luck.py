"""Makes the games in a test's own process the same on every run.

A deal follows from the table's code, the referee's key and everyone's share. Left to chance, a
bot now and then wins on its first turn, in a test that is about something else. A command that is
started with `prefix=SAME_LUCK, cwd=ROOT` is given the same deals too.
"""

import sys
from functools import cache
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from clue_client.cli import main
from clue_client.connection import autoplay
from clue_client.connection.audit import seed_shares
from clue_server import server
from clue_server.context import ServerContext
from clue_server.tables import registry

SAME_LUCK = (sys.executable, "-m", "tests.luck")


def fix_luck(monkeypatch, seed):
    @cache
    def chance(purpose):
        """Each purpose and person has a stream, so it does not matter who draws first."""
        return Random(f"{seed} {purpose}")

    def new_key():
        return Ed25519PrivateKey.from_private_bytes(chance("key").randbytes(32))

    def new_context(*fields, **named):
        return ServerContext(*fields, **named, random=chance("referee"))

    def share(shares, terms, real=seed_shares.SeedShares._share):
        own = chance(f"share of {shares._seat.name}")
        source = SimpleNamespace(token_hex=lambda count: own.randbytes(count).hex())
        with patch.object(seed_shares, "secrets", source):
            return real(shares, terms)

    monkeypatch.setattr(registry, "secrets", chance("code"))
    monkeypatch.setattr(Ed25519PrivateKey, "generate", new_key)
    monkeypatch.setattr(server, "ServerContext", new_context)
    monkeypatch.setattr(seed_shares.SeedShares, "_share", share)
    monkeypatch.setattr(autoplay, "secrets", SimpleNamespace(randbits=chance("bot").getrandbits))


if __name__ == "__main__":
    fix_luck(pytest.MonkeyPatch(), "command")
    del sys.argv[0]  # which leaves the command's own path first
    main()
