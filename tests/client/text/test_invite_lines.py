from dataclasses import replace

from clue_client.text.tables import invite_lines
from clue_protocol.invite import Invite


def test_a_fingerprint_is_offered_for_comparing_only_with_an_address_that_shows_it():
    direct = Invite("clue.example", 443, "CODE", "A" * 26)
    tunnel = replace(direct, authorities=True)
    assert "should see AAAA" in invite_lines([tunnel, direct], hosting=False)[-1]
    assert invite_lines([tunnel], hosting=False)[-1] == f"  clue join {tunnel}"
