import pytest

from clue_protocol.errors import Unreadable
from clue_protocol.invite import Invite, read_invite

PIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
INVITE = Invite("192.168.1.20", 7654, "K7MPQ2XWZ9AB", PIN)
TEXT = f"clue://{PIN}@192.168.1.20:7654/K7MPQ2XWZ9AB"
PLAIN_WSS = "wss://a.example:443/K7MPQ2XWZ9AB"
TUNNEL = f"{PLAIN_WSS}#{PIN}"


@pytest.mark.parametrize(
    "pasted",
    [
        TEXT,
        f'"{TEXT}"',
        f"“{TEXT}”.",
        f"<{TEXT}>",
        f"  {TEXT}.\n",
        f"{TEXT[:30]}\r\n  {TEXT[30:]}",
        TEXT.lower(),
        f"clue join {TEXT}",
        f"Games night! {TEXT} see you at 8",
        f"Link: https://clue.example/K7MPQ2XWZ9AB\nOr: clue join {TEXT}\nOr: wss://b.example/AB",
        f"Here ({TEXT[:50]}\n{TEXT[50:]}), Bob",
        f"*{TEXT}*—tonight?",
        f"\u200e{TEXT}/",
    ],
)
def test_an_invite_survives_being_pasted(pasted):
    assert read_invite(pasted) == INVITE
    assert str(INVITE) == TEXT


def test_a_tunnels_fingerprint_survives_being_pasted_and_wrapped_anywhere():
    wrapped = [f"{TUNNEL[:at]}\r\n {TUNNEL[at:]}" for at in range(len(TUNNEL))]
    for text in (TUNNEL, TUNNEL.lower(), TUNNEL.replace("#", "%23"), *wrapped):
        for around in ("{}", "“{}”.", "*{}*—tonight?", "https://a.example/#AB or {} see you #8"):
            assert str(read_invite(around.format(text))) == TUNNEL


@pytest.mark.parametrize("ending", ["#", f"#{PIN[:-1]}", f"#{PIN}A", f"\n#{PIN[:9]}… see you"])
def test_a_damaged_fingerprint_is_never_passed_over(ending):
    with pytest.raises(Unreadable, match="after the #"):
        read_invite(PLAIN_WSS + ending)


def test_a_hash_sign_among_other_words_is_no_fingerprint():
    assert str(read_invite(f"{PLAIN_WSS} see you there #clue")) == PLAIN_WSS
    assert read_invite(f"{TEXT} #clue") == INVITE


@pytest.mark.parametrize(
    "link",
    [
        f"{TUNNEL}/ABCD-EFGH",
        f"{PLAIN_WSS}/ABCD-EFGH#{PIN}",
        f"wss://a.example#{PIN}/K7MPQ2XWZ9AB/ABCD-EFGH",
    ],
)
def test_codes_can_be_added_to_a_tunnels_invite(link):
    assert (str(read_invite(link)), read_invite(link).seat_code) == (TUNNEL, "ABCDEFGH")


def test_a_seats_link_keeps_its_code_among_words():
    assert read_invite(f"Yours is {TEXT}/ABCD-\nEFGH so be quick").seat_code == "ABCDEFGH"


@pytest.mark.parametrize(
    ("text", "invite"),
    [
        (f"clue://{PIN}@[::1]:1", Invite("::1", 1, "", PIN)),
        ("wss://clue.example:443/AB", Invite("clue.example", 443, "AB", authorities=True)),
        ("host.local:7654/AB", Invite("host.local", 7654, "AB")),
    ],
)
def test_the_other_forms(text, invite):
    assert (read_invite(text), str(invite)) == (invite, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "not an invite"),
        ("https://clue.example/AB", "not an invite"),
        ("http://192.168.1.5:7655/#K7MPQ2XWZ9AB.", "for a browser"),
        ("clue://host:1/AB", "before the @"),
        (TEXT.replace("XYZ", ""), "before the @"),
        (TEXT.replace("7654", "76543"), "no port 76543"),
        (f"clue://{PIN}@a..b:1/AB", "not a host"),
        (f"clue://{PIN}@[:::1]:1/AB", "not a host"),
        (TEXT * 100, "at most 1000"),
    ],
)
def test_what_is_no_invite_gets_the_cause(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_invite(text)


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("computer", "127.0.0.1 ::1 localhost"),
        ("network", "192.168.1.2 10.0.0.1 fd00::1 laptop laptop.local"),
        ("private network", "100.101.102.103 fd7a:115c:a1e0::1 pi.tail1.ts.net"),
        ("anywhere", "1.2.3.4 2a00::1 clue.example"),
    ],
)
def test_how_far_an_address_reaches(reach, hosts):
    assert {Invite(host, 1).reach for host in hosts.split()} == {reach}
