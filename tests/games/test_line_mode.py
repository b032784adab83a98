"""`clue play`, `host` and `join` in line mode, each in a process of its own."""

import re
from concurrent.futures import ThreadPoolExecutor

from clue_protocol.invite import read_invite
from tests.command import LOOPBACK, run
from tests.ports import reserved_port


def hosting(start, *flags):
    host = start("host", "--text", *LOOPBACK, "--name", "Ann", *flags)
    host.invite = host.sees("clue join").split()[-1]
    return host


def follow_hints(terminal):
    """Play as someone would who does whatever `hint` says."""
    while "Fair game" not in (line := terminal.sees("You can:", ": show ", "Fair game")):
        if ": show " in line:
            terminal.type(re.search("show [a-z]+", line.partition(": ")[2])[0])
            continue
        terminal.type("hint")
        hint = terminal.sees("should leave", "End your turn", "You can be certain")
        if "suggest" in line:
            terminal.type("suggest " + re.sub(r"\(.*|.*accuse", "", hint))
        else:
            terminal.type(*([hint.partition(": ")[2], "yes"] if "certain" in hint else ["end"]))
    return "".join(terminal.lines)


def test_three_terminals_host_join_and_play_to_a_right_accusation(start):
    host = hosting(start, "--rules", "speed", "--help-level", "full")
    assert "on this computer" in host.lines[-2]
    bob = start("join", f'"{host.invite.lower()}".', "--name", "Bob")
    host.sees("Bob has joined")
    cat = start("join", host.invite)
    cat.sees("Bob is playing here in another window. What is your name?")
    cat.type("Ann")
    cat.sees("Ann is playing here in another window")
    cat.type("Cat")
    host.sees("Cat has joined")
    host.type("start")
    with ThreadPoolExecutor(3) as players:
        screens = list(players.map(follow_hints, (host, bob, cat)))
    for screen in screens:
        assert "Right!" in screen and "hash" not in screen
    assert [terminal.finish() for terminal in (bob, cat, host)] == [0, 0, 0]


def test_two_games_against_bots_run_side_by_side_and_a_killed_one_is_offered_again(start):
    first = start("play", "--text", "--players", "3", "--bot-seconds", "600")
    hand = first.sees("Your hand")
    second = start("play", "--text", "--players", "2", "--name", "Bob")
    second.sees("Cards lie face down")
    first.type("mark rope bot 1 maybe")
    first.sees("Marked")
    first.kill()
    again = start("play", "--text")
    again.sees("Go on with")
    again.type("yes")
    assert again.sees("Your hand") == hand
    again.type("notes grid")
    again.sees("Weapons")
    assert "?" in again.sees(" Rope ")


def test_a_restarted_host_is_offered_the_game_and_friends_come_back_by_themselves(start):
    host = hosting(start, "--port", reserved_port())
    bob = start("join", host.invite, "--name", "Bob")
    host.sees("Bob has joined")
    host.type("start")
    hand = host.sees("Your hand")
    host.kill()
    bob.sees("The connection was lost")
    again = start("host", "--text", *LOOPBACK)
    again.sees("Go on with Ann's own table")
    again.type("yes")
    assert again.sees("Your hand") == hand
    bob.sees("Connected again")


def test_a_host_who_quits_is_warned_and_can_keep_serving(start):
    host = hosting(start, "--bot-seconds", "0")
    bob = start("join", host.invite, "--name", "Bob")
    host.sees("Bob has joined")
    host.type("start")
    host.sees("Your hand")
    host.type("quit")
    host.sees("the game stops for everyone")
    host.type("yes")
    host.sees("Keep this window open")
    bob.sees("Bob looks after the table until Ann is back")
    assert "A stand-in plays for Ann.\n" in bob.lines
    bob.type("abandon", "yes")
    bob.sees("Fair game")


def test_a_typed_address_works_once_the_fingerprint_is_confirmed(start):
    host = hosting(start)
    invite = read_invite(host.invite)
    typed = f"{invite.address}/{invite.code}"
    declined = run("join", typed, "--name", "Bob", input="no\n")
    assert invite.fingerprint in declined.stdout.replace(" ", "")
    assert "You are" not in declined.stdout
    assert "You are Bob" in run("join", typed, "--name", "Bob", input="yes\n").stdout


def test_hosting_on_a_server_that_wants_a_password(start, tmp_path):
    (tmp_path / "password").write_text("sesame\n")
    server = start("serve", *LOOPBACK, "--json", "--password-file", tmp_path / "password")
    done = run("host", "--on", server.next("ready")["invite"], "--name", "Ann", input="sesame\n")
    assert "password" in done.stdout and "clue join clue://" in done.stdout


def test_an_empty_list_of_tables_says_what_to_try():
    said = run("join", "--name", "Ann").stdout
    assert all(tip in said for tip in ("firewall", '"Public"', "Local Network", "guest Wi-Fi"))


def test_options_that_cannot_go_together_are_refused_before_anything_starts():
    assert "no dice" in run("play", "--rules", "speed", "--clue-cards").stderr
    assert "three to six" in run("play", "--rules", "speed", "--players", "2").stderr
    assert "takes a number of seconds" in run("play", "--turn-seconds", "soon").stderr


def test_a_rematch_lobby_is_offered_again_and_nobody_is_given_anothers_seat(start):
    host = hosting(start, "--port", reserved_port())
    bob = start("join", host.invite)
    bob.type("Bob")
    host.sees("Bob has joined")
    host.type("start", "abandon", "yes", "rematch")
    bob.sees("Fair game"), bob.sees("will start the game")
    host.sees("Fair game"), host.sees("start when ready")
    bob.kill(), host.kill()
    again = start("host", "--text", *LOOPBACK)
    again.type("yes")
    again.sees("Bob [away]")
    again.type("quit")
    again.finish()
    assert "Take back" in run("join", host.invite).stdout


def test_hosting_on_a_server_again_brings_you_back_to_a_paused_game(start):
    hosting = (
        "host",
        "--on",
        start("serve", *LOOPBACK, "--json").next("ready")["invite"],
        "--name",
        "Ann",
    )
    assert "Your hand" in run(*hosting, input="bot\nstart\npause\nquit\n").stdout
    back = run(*hosting, input="yes\n").stdout
    assert "Go on with" in back and "The game is paused" in back


def test_a_host_is_warned_even_if_the_others_only_watch(start):
    host = hosting(start)
    start("join", host.invite, "--name", "Bob", "--watch")
    host.sees("Bob is watching")
    host.type("quit")
    assert host.sees("You are the host").endswith("the game stops for everyone.")


def test_a_piped_command_waits_for_the_deal():
    said = run("play", "--name", "Ann", input="hand\n").stdout
    assert said.count("Your hand: ") == 2 and "You hold no cards" not in said
