"""A host's seat file, in each of its versions.

`clue host` and `clue play` wrote the samples, with every flag between them: release 7695c58 those
in v1-hosts. Only the folder's name was changed.
"""

import json

import pytest

from clue_client.connection.audit.earlier_games import EarlierGames
from clue_client.storage.folder import DiskFolder
from clue_client.storage.memos import FoundLie, Hosted, Joined, Sent, ServedPage, WasVoided
from clue_client.storage.network import NetworkSettings
from clue_client.storage.profile import Profile
from clue_client.storage.seat_file import SeatFile
from clue_client.text.translator import translator_for
from clue_protocol.fairness.witness import Gap
from clue_protocol.invite import Invite
from clue_protocol.wire.intents import EndTurn, Roll
from tests.command import ROOT

HOSTED = {
    "certificate": Hosted(
        "/home/ann/tables",
        False,
        NetworkSettings(
            bind="127.0.0.1",
            port=47811,
            announce=False,
            public_address="localhost:47811",
            certificate_file="/home/ann/cert.pem",
            key_file="/home/ann/key.pem",
            trusted_proxies=("127.0.0.1", "10.0.0.0/8"),
            password_file="/home/ann/password.txt",
            allow_rigged=True,
            limits={"tables": 5, "idle_days": 0.5, "hello_seconds": 20},
        ),
    ),
    "proxy": Hosted(
        "/home/ann/home/hosted/host-1",
        False,
        NetworkSettings(bind="127.0.0.1", port=47812, public_address="localhost:47813", tls=False),
    ),
    "solo": Hosted("/home/ann/home/hosted/play-1", True, NetworkSettings(bind="127.0.0.1", port=0)),
}


@pytest.mark.parametrize("version", ["v1-hosts", "v2"])
@pytest.mark.parametrize("sample", HOSTED)
def test_a_stored_hosts_seat_opens_whole(version, sample):
    seat = SeatFile(DiskFolder(ROOT / "tests/stored" / version), f"seat-{sample}.jsonl")
    assert seat.hosted == HOSTED[sample]
    assert len(seat.memos) == len(seat.path.read_bytes().splitlines()) - 1


def test_a_stored_seat_says_where_its_page_was_served():
    seat = SeatFile(DiskFolder(ROOT / "tests/stored/v2"), "seat-served-page.jsonl")
    assert seat.served_page == ServedPage(47815, "127.0.0.1")
    assert len(seat.memos) == len(seat.path.read_bytes().splitlines()) - 1


def test_a_file_says_version_2_only_once_it_needs_to(tmp_path):
    seats, invite = Profile(tmp_path).seats, Invite("host", 1, "CODE")
    seat, memos = seats.open(invite, "Ann"), [Joined(str(invite), False), HOSTED["certificate"]]
    for version, memo in enumerate(memos, 1):
        seat.add(memo)
        assert json.loads(seat.path.read_text().splitlines()[0])["version"] == version
    again = seats.open(invite, "Ann")
    assert (again.token, again.memos) == (seat.token, memos)


@pytest.mark.parametrize("memo", [Gap(1, 2, 3, 0), WasVoided(1), FoundLie(1, "A roll was loaded.")])
def test_a_note_of_version_3_raises_the_version_for_good_and_keeps_a_renewed_token(tmp_path, memo):
    seats, invite = Profile(tmp_path).seats, Invite("host", 1, "CODE")
    seat, other_window = seats.open(invite, "Ann"), seats.open(invite, "Ann")
    other_window.renew_token()
    seat.add(memo)
    assert seats.open(invite, "Ann").token == other_window.token
    other_window.begin_take_over("0" * 64)
    assert json.loads(seat.path.read_text().splitlines()[0])["version"] == 3


def test_a_lie_that_is_read_back_can_still_be_translated():
    seat = SeatFile(DiskFolder(ROOT / "tests/stored/v3"), "seat-found-lie.jsonl")
    [lie] = EarlierGames(seat).lies(1)
    assert "Schiedsrichter" in translator_for("de")(lie)


def test_a_share_that_was_saved_with_its_terms_as_sent_still_opens(tmp_path):
    stored = ROOT / "tests/stored/v2/seat-house-rules-ann.jsonl"
    text = stored.read_text().replace('"drew",', '"drew","terms_as_sent":{"stakes":5},')
    (tmp_path / "seat").write_text(text)
    assert "stakes" in text
    whole = SeatFile(DiskFolder(stored.parent), stored.name).memos
    assert SeatFile(DiskFolder(tmp_path), "seat").memos == whole


def test_a_memo_does_not_leave_a_damaged_file_under_a_name_that_has_changed(tmp_path):
    seats, invite = Profile(tmp_path).seats, Invite("127.0.0.1", 1, "CODE")
    left_open, renamed = seats.open(invite, "Ann"), seats.open(invite, "Ann")
    renamed.name = "Anna"
    renamed.refile(invite)
    left_open.add(Joined(str(invite), False))
    assert seats.open(invite, "Ann").memos == []


def test_a_file_that_is_deleted_in_mid_game_is_written_again_with_the_next_move(tmp_path):
    seats, invite = Profile(tmp_path).seats, Invite("127.0.0.1", 1, "CODE")
    seat, memos = seats.open(invite, "Ann"), [Sent(1, Roll()), Sent(1, EndTurn())]
    seat.add(memos[0])
    seat.path.unlink()
    seat.add(memos[1])
    again = seats.open(invite, "Ann")
    assert (again.token, again.memos) == (seat.token, memos)
