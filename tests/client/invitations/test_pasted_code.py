"""A table's code, as people paste it."""

from urllib.parse import quote

import pytest

from clue_client.invitations.pasted_code import read_pasted_code
from clue_protocol.seat_code import read_seat_code

CODE, KEY = "RR92C2549DHL", "KC7TZJUYYNRPYSGGR2IC7BCY5U"


@pytest.mark.parametrize(
    "pasted",
    [
        f"{CODE}.",
        f"({CODE.lower()}), see you there/then",
        "rr92 c254-9dhl",
        f"http://192.168.1.5:7655/#{CODE}",
        f"Come and play (https://twelveletter.example.org/#{CODE}). From Mum",
        f"192.168.1.5:7655/{CODE}!",
        f"https://example.org/screen#{CODE}",
        f"https://example.org/%23{CODE}",
        f"clue join clue://{KEY}@127.0.0.1:7654/{CODE}",
        f"wss://example.org/{CODE}#{KEY}",
    ],
)
def test_the_code_is_found(pasted):
    assert read_pasted_code(pasted) == read_pasted_code(quote(pasted, safe="")) == (CODE, None)


def test_a_seats_link_keeps_its_seat_code():
    assert read_pasted_code(f"<http://host:7655/#{CODE}/abcd-efgh>.") == (
        CODE,
        read_seat_code("ABCD-EFGH"),
    )
    assert read_pasted_code(f"{CODE}/ABCD-EFGH).") == (CODE, read_seat_code("ABCD-EFGH"))
