"""The QR code as it is printed, and the line beside it and as the lobby shows it."""

import segno

from clue_client.invitations.browser_link import link_lines, qr_lines

LINK = "http://192.168.100.100:7655/#ABCDEFGHJKLM"


def test_the_printed_code_has_the_links_modules_and_fits_a_small_terminal():
    lines = qr_lines(LINK)
    rows = [[c not in half for c in line] for line in lines for half in ("█▀", "█▄")]
    wanted = [[*map(bool, row)] for row in segno.make_qr(LINK, error="L").matrix_iter(border=2)]
    assert rows[:-1] == wanted and (len(lines[0]), len(lines)) == (33, 17)
    in_ascii = qr_lines(LINK, ascii_only=True)
    assert [[c == " " for c in line[::2]] for line in in_ascii] == wanted


def test_the_line_beside_it_says_how_far_it_reaches():
    local, public = ([*link_lines([link])][-1] for link in (LINK, "https://clue.example.org/#A"))
    assert "same network" in local and "same network" not in public
