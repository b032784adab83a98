"""Checks a line before the prompt notes it: whose turn it is, and whether it may be a slip."""

from contextlib import suppress

from clue_client.logbook.grammar.events import read_card_list, read_event
from clue_client.logbook.grammar.heading import heading_lines
from clue_client.logbook.grammar.lines import tidied
from clue_client.logbook.grammar.reader import GameLog
from clue_client.logbook.grammar.readings import Reading, two_readings
from clue_client.logbook.grammar.scanner import Scanner
from clue_protocol.cards import KINDS
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import joined, msg, plural


def whose_turn(log: GameLog) -> str:
    """Says who plays next, or returns "" if that is not known."""
    if (seat := log.next_seat) is None:
        return ""
    if seat == log.knowledge.you:
        return msg("It is your turn.")
    return msg("It is {name}'s turn.", name=log.knowledge.names[seat])


def with_name(line: str, log: GameLog) -> str:
    """Puts the next player's name before a turn that was typed without one."""
    seat, as_typed = log.next_seat, _reading(line, log)
    if seat is None:
        tries = (_reading(_named(name, line), log) for name in log.knowledge.names)
        if not as_typed and any(each and each.turn is not None for each in tries):
            raise Unreadable(msg("Put the player's name first. After that, the turns go in order."))
        return line
    named = _named(log.knowledge.names[seat], line)
    if not (meant := _reading(named, log)):
        # If it opens with a card, its refusal should be of the cards, and not of a missing player.
        scanner = Scanner(line.partition("#")[0], log.setup)
        has_no_name = not (as_typed or ":" in line or any(scanner.players(0))) and scanner.card(0)
        return named if has_no_name else line
    if meant.turn != seat or meant == as_typed:
        return line
    if as_typed:
        raise two_readings(as_typed, meant)
    return named


def _named(name: str, line: str) -> str:
    is_heading = heading_lines([f"{name}: {line}"])  # as "Me: nothing" would be
    return f"{name} {line}" if is_heading else f"{name}: {line}"


def doubt_about(line: str, log: GameLog) -> str:
    """Says why a line may be a slip, or returns "" if there is no reason to think so."""
    if face_up := heading_lines([line]).get("face_up"):
        return _doubt_about_face_up(face_up.text, log)
    turn = _reading(line, log)
    earlier = [(number, each) for number, each in log.readings.items() if each.turn is not None]
    if not (turn and earlier) or turn.turn is None:
        return ""
    number, last = earlier[-1]
    if turn == last:
        return msg("This is the same as line {line}.", line=number)
    if turn.suggested and (turn.suggested, turn.shows) == (last.suggested, last.shows):
        # Typed twice with no name, a turn would pass for the next player's.
        return msg("These are the cards and the answer of line {line}.", line=number)
    ends_the_turn = turn.won is not None and turn.turn == last.turn and last.won is None
    if log.next_seat in (None, turn.turn) or ends_the_turn:
        return ""
    wrong = msg("This is a turn for {name}.", name=log.knowledge.names[turn.turn])
    return joined([whose_turn(log), wrong])


def _doubt_about_face_up(typed: str, log: GameLog) -> str:
    knowledge, players = log.knowledge, len(log.knowledge.names)
    to_deal = len(knowledge.deck.cards) - len(KINDS)
    usual = to_deal - sum(knowledge.splits[0]) or to_deal % players
    with suppress(Unreadable):
        count = len(read_card_list(typed, log.setup))
        if count != usual and (players > 2 or (to_deal - count) % 2):
            return plural(
                "That is {count} face-up card, but {players} players leave {usual} over.",
                "Those are {count} face-up cards, but {players} players leave {usual} over.",
                count,
                players=players,
                usual=usual,
            )
    return ""


def _reading(line: str, log: GameLog) -> Reading | None:
    with suppress(Unreadable):
        for text in tidied([line]):
            return read_event(text.text, log.setup)
    return None
