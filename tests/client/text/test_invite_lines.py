from clue_client.text.tables import invite_lines
from clue_protocol.invite import Invite


def test_an_invite_is_listed_with_no_word_of_its_fingerprint():
    invite = Invite("clue.example", 443, "CODE", "A" * 26)
    assert invite_lines([invite], hosting=False) == [
        "Invite for players anywhere:",
        f"  clue join {invite}",
    ]
