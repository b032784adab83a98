"""Reads one line of play, by a grammar that accounts for every word.

line = player [SUGGESTS] triple answer | player ACCUSES triple verdict | player NO_SUGGESTION
     | player WINS [triple] | player IS_OUT | player HAS NUMBER CARD | holder verb cards

Every reading is found, and a line is taken only if there is just one. Words that add
nothing, as in "Bob has Plum and", are passed over only in a line that has no reading with them.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice

from clue_client.detective import Holder, Verb
from clue_client.logbook.grammar import phrases, readings
from clue_client.logbook.grammar.answers import AnswerReader
from clue_client.logbook.grammar.lines import ARROW
from clue_client.logbook.grammar.readings import Reading, TableSetup
from clue_client.logbook.grammar.scanner import CardList, Scanner
from clue_protocol.cards import KINDS, Card
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import joined, msg
from clue_protocol.text import quoted

_NAMES_COLUMNS = re.compile(r"(?i)\bsuspect\W+(?:room\W+)?weapon\b")
_SAY_FOR_CERTAIN = {
    "envelope": msg("Say for certain what is in the envelope, or what is not."),
    "rooms": msg("Say for certain what is in the rooms, or what is not."),
}
_HAVING = (phrases.HAS, phrases.SHOWS, phrases.REVEALS, phrases.DISPROVES)
_HOLDING = (phrases.LACKS, phrases.PASSES_ON, *_HAVING)  # "has not" is tried before "has"


def read_event(text: str, setup: TableSetup) -> Reading | None:
    """Returns the one meaning of a line, or None if it has only a number, such as "Round 2"."""
    numbering = phrases.NUMBERING.match(text)
    if not numbering:
        return _only_reading(text, setup)
    if text[0] not in "-*•" and Scanner(text, setup).named_player(0):
        with suppress(Unreadable):
            return _only_reading(text, setup)  # some tables call their players 1, 2 and 3
    rest = text[numbering.end() :].strip()
    return _only_reading(rest, setup) if rest else None


def read_card_list(text: str, setup: TableSetup) -> tuple[Card, ...]:
    """Reads cards that are all in one place, such as a hand."""
    line = Scanner(text, setup, skips_filler=True)
    found = line.card_list(0)
    if not (found and line.ends(found.end)):
        raise line.cause()
    if "or" in found.joins:
        raise Unreadable(msg('Name each card for certain, with no "or".'))
    return found.cards


@lru_cache(maxsize=8192)
def _only_reading(text: str, setup: TableSetup) -> Reading:
    line = Scanner(text, setup)
    reading = _reading_if_any(line)
    # Where everyone answers, a stray "a" or "can" may be the start of another name.
    if not (reading or setup.everyone_answers):
        reading = _reading_if_any(Scanner(text, setup, skips_filler=True))
    if not reading:
        cause = line.cause()
        raise type(cause)(joined([str(cause), "" if line.is_read else _form_for(text, setup)]))
    return reading


def _form_for(text: str, setup: TableSetup) -> str:
    """Shows a line that would be read, of the kind that the text seems to be."""
    first, second, *_ = setup.players.names
    cards = [setup.deck.label(of_kind[0]) for of_kind in setup.deck.kinds.values()]
    if _NAMES_COLUMNS.search(text):
        form = "Who, Suspect, Weapon, Room, Answered by, Card"
    elif phrases.ACCUSES.search(text):
        form = f"{first} accuses {', '.join(cards)} -> wrong"
    elif ARROW not in text and any(verb.search(text) for verb in (phrases.HAS, phrases.LACKS)):
        form = f"{second} has {cards[0]}"
    else:
        form = f"{first}: {', '.join(cards)} -> {second} shows"
    return msg('Write it like this: "{example}".', example=form)


def _reading_if_any(line: Scanner) -> Reading | None:
    first = next(found := _readings(line), None)
    if first and (other := next((reading for reading in found if reading != first), None)):
        raise readings.two_readings(first, other)
    return first


def _readings(line: Scanner) -> Iterator[Reading]:
    if not line.named_player(0):
        yield from _of_no_player(line)
        is_short = len(line.text.split()) <= 2 and not re.search(f"[:{ARROW}]", line.text)
        if is_short or _NAMES_COLUMNS.search(line.text):
            line.fail(0, msg("{typed} is not an event of the game.", typed=quoted(line.text)))
    for seat, at in line.players(0):
        yield from _holdings(line, seat, at)
        yield from _hand_size(line, seat, at)
        yield from _turns(line, seat, at)
        line.fail_as_unknown(at)


def _turns(line: Scanner, seat: int, at: int) -> Iterator[Reading]:
    passes = line.phrase(phrases.PASSES, at) if ":" in line.gap(at) else None
    if (end := line.phrase(phrases.NO_SUGGESTION, at) or passes) and line.ends(end):
        yield readings.no_suggestion(line.setup, seat)
    for won, phrase in ((True, phrases.WINS), (False, phrases.IS_OUT)):
        if (after := line.phrase(phrase, at)) and line.ends(after):
            yield readings.outcome(line.setup, seat, won)
        elif after and won:
            named = (cards for cards, end in line.triples(after) if line.ends(end))
            yield from (readings.accusation(line.setup, seat, cards, True) for cards in named)
    if accuses := line.phrase(phrases.ACCUSES, at):
        yield from _accusations(line, seat, accuses)
        return
    asks = line.phrase(phrases.SUGGESTS, at)
    for cards, end in line.triples(asks or at):
        if ARROW in line.text[line.skip(end) :] and ARROW not in line.gap(end):
            line.ends(end)  # which names a sign of doubt, if that is what stands there
            extra = quoted(line.text[line.skip(end) :].partition(ARROW)[0].strip())
            cause = msg(
                "Only the three cards may stand before the arrow, not {typed}.", typed=extra
            )
            line.fail(line.skip(end), cause)
        elif line.is_end(end) and not line.named_player(end):
            line.reject(
                msg('After the three cards, say who showed, as in "-> Bob shows", or "-> nobody".')
            )
        else:
            yield from AnswerReader(line, seat, cards).readings(end)


def _accusations(line: Scanner, seat: int, at: int) -> Iterator[Reading]:
    for cards, end in line.triples(at):
        end = line.any_number(phrases.BEFORE_VERDICT, end)
        for right, verdict in ((False, phrases.WRONG), (True, phrases.RIGHT)):
            after = line.phrase(verdict, end)
            if after and line.ends(line.filler(after, phrases.BEFORE_VERDICT)):
                yield readings.accusation(line.setup, seat, cards, right)
        cause = msg('After the three cards, say how it went, as in "-> wrong" or "-> right".')
        line.fail(line.skip(end), cause)
        line.fail_as_unknown(end)


def _hand_size(line: Scanner, seat: int, at: int) -> Iterator[Reading]:
    has = line.phrase(phrases.HAS, at)
    number = has and line.phrase(phrases.NUMBER, has)
    if has and number and (end := line.phrase(phrases.CARD, number)) and line.ends(end):
        typed = line.text[line.skip(has) : number].lower()
        size = int(typed) if typed.isdigit() else phrases.NUMBERS.index(typed) + 1
        yield readings.hand_size(line.setup, seat, size)


def _of_no_player(line: Scanner) -> Iterator[Reading]:
    """Reads a line that says what the envelope has, or the rooms, or nobody."""
    if at := line.phrase(phrases.ENVELOPE, 0):
        yield from _holdings(line, "envelope", at)
    elif at := line.phrase(phrases.NOBODY, 0):
        yield from _unclaimed(line, at)
    elif at := line.phrase(phrases.ROOMS, 0) or _room(line):
        for reading in _holdings(line, "rooms", at):
            if line.setup.has_rooms:
                yield reading
            else:
                line.reject(
                    msg('Cards lie in the rooms only in a game for two, or with "face down".')
                )


def _room(line: Scanner) -> int | None:
    """Finds the end of a room's whole name that opens the line, as in "the Kitchen has Rope"."""
    start = line.maybe(phrases.THE, 0)
    typed = Scanner(line.text, line.setup).cards(start)  # its failures are not this line's
    for (card, *_), name, end in islice(typed, 1):
        if line.setup.card_names.is_whole(name) and line.setup.deck.kind_of[card] == "room":
            return end
    return None


def _unclaimed(line: Scanner, at: int) -> Iterator[Reading]:
    for verb in _HAVING:
        if (end := line.phrase(verb, at)) and (found := _cards_to_the_end(line, end)):
            if verb in (phrases.SHOWS, phrases.DISPROVES) and len(found.cards) == len(KINDS):
                line.reject(msg('Say who suggested them, as in "Ann: Plum, Rope, Hall -> nobody".'))
            else:
                yield readings.holding(line.setup, "unclaimed", "envelope", found.cards)


def _holdings(line: Scanner, holder: Holder, at: int) -> Iterator[Reading]:
    verb = next((verb for verb in _HOLDING if line.phrase(verb, at)), None)
    if verb is None:
        return
    starts = [at := line.maybe(verb, at)]
    if verb in (phrases.SHOWS, phrases.REVEALS):
        ends = _recipients(line, line.maybe(phrases.TO, at), whole_names=True)
        starts += [end for end in ends if "," not in line.gap(end)]
    for start in starts:
        one_of = line.phrase(phrases.ONE_OF, start)
        if not (found := _cards_to_the_end(line, one_of or start)):
            continue
        for meant in _meanings(line, verb, found, bool(one_of)):
            if isinstance(holder, str) and meant in ("answered", "passed"):
                line.reject(_SAY_FOR_CERTAIN[holder])
            else:
                yield readings.holding(line.setup, meant, holder, found.cards)


def _meanings(line: Scanner, verb: re.Pattern[str], found: CardList, one_of: bool) -> list[Verb]:
    """Lists what the verb may mean: that the holder has all the cards, none, or at least one."""
    cards, joins, _ = found
    if verb in (phrases.LACKS, phrases.PASSES_ON):
        if not one_of:
            return ["lacks" if verb is phrases.LACKS else "passed"]
        line.reject(msg("Name only the cards that they are known not to have."))
        return []
    if "or" in joins and (joins[-1] != "or" or "and" in joins):
        line.reject(
            msg(
                '{typed} mixes "and" with "or". Give each a line of its own.',
                typed=quoted(line.text, 60),
            )
        )
        return []
    if one_of or "or" in joins or verb is phrases.DISPROVES:
        return ["answered"]
    if verb is phrases.SHOWS and len(cards) == len(KINDS):
        kinds = {line.setup.deck.kind_of[card] for card in cards}
        return ["answered"] if len(kinds) == len(KINDS) else ["has", "answered"]
    return ["has", "answered"] if "/" in joins else ["has"]


def _cards_to_the_end(line: Scanner, at: int) -> CardList | None:
    if not (found := line.card_list(at)):
        return None
    ends = [found.end]
    if to := line.phrase(phrases.TO, found.end):
        recipients = _recipients(line, to, whole_names=False)
        ends = [_after_recipients(line, end) for end in recipients]
    return found if any(map(line.ends, ends)) else None


def _after_recipients(line: Scanner, first_ends: int) -> int:
    """Passes over the rest of a phrase such as "to Ann and Cat, in secret"."""
    at = first_ends
    while (then := line.phrase(phrases.THEN, at)) and (player := line.named_player(then)):
        at = player[1]
    return line.filler(at, phrases.FILLER_AFTER_RECIPIENT, phrases.FILLER_AFTER_CARDS)


def _recipients(line: Scanner, at: int, whole_names: bool) -> list[int]:
    """Lists where the words for whoever was shown a card may end."""
    players = [line.named_player(at)] if whole_names else [*line.players(at)]
    ends = [line.phrase(phrases.SOMEONE, at), *(player[1] for player in players if player)]
    return [end for end in ends if end]
