"""Works out how the cards were dealt, from `sizes`, `face up`, `face down` and `hand`."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations

from clue_client.detective import CARDS_IN_ROOMS, Fact, Knowledge, dealt
from clue_client.logbook.grammar import phrases
from clue_client.logbook.grammar.events import read_card_list
from clue_client.logbook.grammar.lines import LogLine, on_line
from clue_client.logbook.grammar.players import Players
from clue_client.logbook.grammar.readings import TableSetup
from clue_protocol.cards import CARDS, KINDS, Card
from clue_protocol.errors import Unreadable
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.text import listed, quoted

Splits = tuple[tuple[int, ...], ...]

_IN_CLASSIC_HANDS = len(CARDS) - len(KINDS)


def every_split(seats: int, cards: int | None = None) -> Splits:
    """Lists each way to deal so many cards as evenly as they go: by default, a classic game's."""
    if cards is None:
        cards = _IN_CLASSIC_HANDS - (CARDS_IN_ROOMS if seats == 2 else 0)
    each, over = divmod(cards, seats)
    return tuple(
        tuple(each + 1 if seat in larger else each for seat in range(seats))
        for larger in combinations(range(seats), over)
    )


def read_deal(found: dict[str, LogLine], setup: TableSetup, spare_face_down: bool) -> Knowledge:
    """Returns all that is known before the first turn, except which seat is yours."""
    players, deck = setup.players, setup.deck
    seats = len(players.names)
    facts: list[Fact] = []
    face_up: tuple[Card, ...] = ()
    if line := found.get("face_up"):
        with on_line(line):
            face_up = _distinct_cards(line.text, setup, _face_up_twice)
        if face_up:
            facts.append(Fact("revealed", "face_up", face_up, line=line.number))
    left = len(deck.cards) - len(KINDS) - len(face_up)
    sizes: tuple[int, ...] = ()
    if line := found.get("sizes"):
        with on_line(line):
            sizes = _sizes(line.text, players)
    if line := found.get("face_down"):
        with on_line(line):
            face_down = _number(line.text)
    elif sum(sizes) == left:
        face_down = 0
    elif seats == 2:
        face_down = CARDS_IN_ROOMS
    else:
        face_down = left % seats if spare_face_down else 0
    if left - face_down < seats:
        line = found.get("face_down") or found.get("face_up") or found["players"]
        raise line.refusal(
            msg("That leaves too few cards to deal to {players} players.", players=seats)
        )
    splits = every_split(seats, left - face_down)
    if line := found.get("sizes"):
        if sizes not in splits:
            raise line.refusal(_wrong_sizes(line.text, splits, left - face_down - sum(sizes)))
        splits = (sizes,)
    if line := found.get("hand"):
        with on_line(line):
            hand = _distinct_cards(line.text, setup, _in_hand_twice)
        if hand and len(hand) not in (right := {split[players.you] for split in splits}):
            raise line.refusal(_wrong_hand(len(hand), right, found["face_up"] if face_up else None))
        if hand:
            facts += dealt(players.you, hand, line.number, deck)
    in_rooms = seats == 2 and face_down == CARDS_IN_ROOMS and "face_down" not in found
    return Knowledge(
        players.names,
        None,
        splits,
        tuple(facts),
        deck=deck,
        face_up=len(face_up),
        face_down=None if in_rooms or (seats > 2 and not face_down) else face_down,
        everyone_answers=setup.everyone_answers,
    )


def with_hand_size(knowledge: Knowledge, seat: int, size: int) -> Knowledge:
    """Keeps only the splits in which the seat holds so many cards."""
    splits = tuple(split for split in knowledge.splits if split[seat] == size)
    if not splits:
        right = listed(map(str, sorted({split[seat] for split in knowledge.splits})), "or")
        raise Unreadable(
            msg(
                '{name} holds {sizes} cards, and not {size}, if the other sizes and any "face'
                ' up" and "face down" are right.',
                name=knowledge.names[seat],
                sizes=right,
                size=size,
            )
        )
    return replace(knowledge, splits=splits)


def _number(text: str) -> int:
    word = re.sub(r"\s?cards?$", "", text.lower().rstrip("."))
    words = ["none", *phrases.NUMBERS]
    if word not in words and not re.fullmatch("[0-9]{1,2}", word):
        raise Unreadable(
            msg('Say how many cards lie face down, as in "2", and not {typed}.', typed=quoted(text))
        )
    return words.index(word) if word in words else int(word)


def _sizes(text: str, players: Players) -> tuple[int, ...]:
    seats = len(players.names)
    if re.search(r"(?i)\b(?!cards|each|and)[^\W\d]", text):
        named = re.findall(r"([^,;]+?)[\s:=]+([0-9]+)\s?(?:[,;]|$)", text)
        by_seat = {players.seat(name): int(size) for name, size in named}
        return tuple(by_seat.get(seat, 0) for seat in range(seats))
    sizes = tuple(map(int, re.findall("[0-9]+", text)))
    return sizes * seats if len(sizes) == 1 else sizes


def _wrong_sizes(text: str, splits: Splits, left_over: int) -> str:
    values = {
        "players": len(splits[0]),
        "sizes": listed(map(str, splits[0])),
        "typed": quoted(text),
    }
    if splits[1:]:
        wrong = msg(
            "{players} players hold {sizes} cards, in any order, and not {typed}.", **values
        )
    else:
        wrong = msg("{players} players hold {sizes} cards, and not {typed}.", **values)
    spare = msg('Are some cards "face up" or "face down"?') if left_over > 0 else ""
    return joined([wrong, spare])


def _face_up_twice(card: str) -> str:
    return msg("The face-up cards have {card} twice.", card=card)


def _in_hand_twice(card: str) -> str:
    return msg("Your hand has {card} twice.", card=card)


def _distinct_cards(
    text: str, setup: TableSetup, repeated: Callable[[str], str]
) -> tuple[Card, ...]:
    is_empty = not re.search(r"[^\W_]", text) or text.casefold() == "none"
    cards = () if is_empty else read_card_list(text, setup)
    if twice := [card for card in cards if cards.count(card) > 1]:
        raise Unreadable(repeated(setup.deck.label(twice[0])))
    return cards


def _wrong_hand(size: int, right: set[int], face_up: LogLine | None) -> str:
    wrong = plural(
        "Your hand has {count} card, and should have {sizes}.",
        "Your hand has {count} cards, and should have {sizes}.",
        size,
        sizes=listed(map(str, sorted(right)), "or"),
    )
    if not face_up:
        return wrong
    return joined([wrong, msg("Are the face-up cards of line {line} right?", line=face_up.number)])
