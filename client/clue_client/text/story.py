"""Words each message and event, in full and in brief.

The story, the recap, the alerts and line mode all arrange these sentences.
"""

from collections.abc import Iterable, Iterator, Sequence

from clue_client.text.names import names_of_sides, seat_names
from clue_protocol.board import Place, distances
from clue_protocol.cards import ROOMS, Card, Triple, full_name, label, the
from clue_protocol.fairness.plain_words import plainly
from clue_protocol.options import MENU_ORDER, Options
from clue_protocol.phrases import joined, msg, msg_in, plural
from clue_protocol.rules.deck import text_of
from clue_protocol.text import listed
from clue_protocol.view import Suggestion, View
from clue_protocol.wire import events as e
from clue_protocol.wire import messages as m
from clue_protocol.wire.intents import Accuse

NOBODY_ANSWERED = msg("Nobody could answer.")
TURN_ALERT_NEWS = {
    "off": msg("You will get no more turn alerts."),
    "sent": msg("A test message was sent. If it does not arrive, check your topic or link."),
    "delayed": msg("The test message could not be sent yet. It will be tried again."),
    "failed": msg("Turn alerts are not reaching you. Check your topic or link, and give it again."),
}


def crime(cards: Triple) -> str:
    """Returns three cards as in "Plum with the Rope in the Hall"."""
    suspect, weapon, room = map(the, cards)
    return msg("{suspect} with {weapon} in {room}", suspect=suspect, weapon=weapon, room=room)


def the_crime_told(envelope: Triple) -> str:
    suspect, weapon, room = full_name(envelope[0]), the(envelope[1]), the(envelope[2])
    return msg(
        "It was {suspect}, with {weapon}, in {room}.", suspect=suspect, weapon=weapon, room=room
    )


def card_list(cards: Iterable[Card]) -> str:
    return joined(map(label, cards), ", ")


def where(place: Place) -> str:
    """Returns a place as in "in the Hall" or, for a corridor, "near the Lounge"."""
    if isinstance(place, str):
        return msg_in("place", "in {room}", room=the(place))
    return msg_in("place", "near {room}", room=the(min(ROOMS, key=distances(place).__getitem__)))


def describe_options(options: Options) -> str:
    """Returns a list such as "standard rules, Clue cards, 30 seconds to move"."""
    phrases = []
    for option in MENU_ORDER:
        value = option.value_in(options)
        if option.phrase and (option.always_described or value != option.default):
            phrases.append(option.described(value))
    return joined(phrases, ", ")


def who(view: View, seat: int, *, first: bool = True) -> str:
    """Returns a seat's name or, for the reader's own seat, "You". Unless `first`, that is "you".

    "You" suits only a label or a list. A sentence about the reader needs a message of its own,
    since its verb differs.
    """
    if seat == view.you:
        return msg("You") if first else msg_in("in a list", "you")
    return seat_names(view)[seat]


def shown_card(view: View, card: Card | None) -> str:
    """Returns "the Rope", "a card" if unseen, or "the Plum card" if a player is called Plum."""
    if card is None:
        return msg("a card")
    return (
        msg("the {card} card", card=label(card)) if label(card) in seat_names(view) else the(card)
    )


def is_your_token(view: View, piece: Card) -> bool:
    return view.you is not None and view.characters[view.you] == piece


def is_called_in(view: View, piece: Card) -> bool:
    """Returns whether a piece that a suggestion moves is your token, on another player's turn."""
    return is_your_token(view, piece) and view.turn != view.you


def everyone_passed(view: View, asked: Suggestion) -> bool:
    return len(asked.passed) == len(view.names) - 1


def sentences(message: m.Message, view: View) -> list[str]:
    """Returns the lines that tell a message which the view has just applied. Many have none."""
    match message:
        case e.Started():
            return [*_start(message, view)]
        case e.Ended():
            return [*_end(message, view)]
        case m.Audit():
            return [proof(message)]
        case m.Chat(name, text, "table"):
            return [f"<{name}> {text}"]
        case m.Chat(name, text, "team"):
            return [msg("<{name}, to the team> {text}", name=name, text=text)]
        case m.Chat(name, text):
            return [msg("<{name}, to the watchers> {text}", name=name, text=text)]
        case m.Error(text=text) | m.DealFailed(text=text) | m.Link(_, text):
            return [text]
        case m.Notified(status) if status in TURN_ALERT_NEWS:
            return [TURN_ALERT_NEWS[status]]
        case m.Notice(text):
            return [msg("Warning: {text}", text=plainly(text))]
        case e.Suggested():
            return [joined([f"{len(view.suggestions)}.", tell(message, view)])]
    return [text] if (text := tell(message, view)) else []


def by_stand_in(text: str) -> str:
    return joined([text, msg("(By your stand-in.)")])


def crediting_stand_in(text: str, event: m.Message, view: View) -> str:
    """Returns the text of the event just applied, saying so if your stand-in made that move."""
    if len(view.events) - 1 in view.stood_in and event is view.events[-1]:
        return by_stand_in(text)
    return text


def tell(event: m.Message, view: View) -> str:
    """Returns the text of an event between the deal and the end, or "" for any other message."""
    return crediting_stand_in(_tell(event, view), event, view)


def _tell(event: m.Message, view: View) -> str:
    match event:
        case e.Hand(seat, cards) if seat != view.you:  # in a replay with every card face up
            return msg("{name}'s hand: {cards}.", name=who(view, seat), cards=card_list(cards))
        case e.Hand(_, cards):
            return your_hand(cards)
        case e.Turn(seat):
            return _turn(view, seat)
        case e.Rolled(seat, dice):
            return _rolled(view, seat, dice)
        case e.Moved():
            return _moved(view, event)
        case e.Stayed(seat) if seat == view.you:
            return msg("You stayed.")
        case e.Stayed(seat):
            return msg("{name} stayed.", name=who(view, seat))
        case e.Peeked():
            return _peeked(view, event)
        case e.Suggested(seat):
            return _suggested(view, seat, crime(event.cards))
        case e.Passed(seat) if everyone_passed(view, view.suggestions[-1]):
            return joined([passed(view, [seat]), NOBODY_ANSWERED])
        case e.Passed(seat):
            return passed(view, [seat])
        case e.Shown():
            return _shown(view, event)
        case e.ClueDrawn(seat) if seat == view.you:
            return msg('You drew a Clue card: "{text}"', text=text_of(event))
        case e.ClueDrawn(seat):
            return msg(
                '{name} drew a Clue card: "{text}"', name=who(view, seat), text=text_of(event)
            )
        case e.Revealed():
            return _revealed(view, event)
        case e.Challenged(seat, to) if seat == view.you:
            return msg("You picked {other}.", other=who(view, to))
        case e.Challenged(seat, to) if to == view.you:
            return msg("{name} picked you.", name=who(view, seat))
        case e.Challenged(seat, to):
            return msg("{name} picked {other}.", name=who(view, seat), other=who(view, to))
        case e.PassageOpened(_, room, rooms):
            others = listed(map(the, rooms))
            return msg(
                "Secret passages now join {room} with {rooms}.", room=the(room), rooms=others
            )
        case e.Accused():
            return _accused(view, event)
        case e.Envelope(_, cards) if view.options.teams:
            return msg("Only your team sees the envelope: {crime}.", crime=crime(cards))
        case e.Envelope(_, cards):
            return msg("You alone see the envelope: {crime}.", crime=crime(cards))
        case e.HandedOver(_, name, to) if name == to:
            return msg("{name}'s seat has moved to another device.", name=name)
        case e.HandedOver(seat, name, to):
            before = _name_as_dealt(view, seat, name)
            return msg("{name} takes over from {other}.", name=to, other=before)
        case e.Abandoned(by) if by:
            return msg("{name} ended the game.", name=by)
        case e.Abandoned():
            return msg("The game reached the server's limit on moves.")
    return ""


def _turn(view: View, seat: int) -> str:
    name, character = seat_names(view)[seat], label(view.characters[seat])
    if seat == view.you:
        return msg("Your turn ({character}).", character=character)
    if name == character:
        return msg("{name}'s turn.", name=name)
    return msg("{name}'s turn ({character}).", name=name, character=character)


def _rolled(view: View, seat: int, dice: Sequence[int]) -> str:
    name, total = who(view, seat), sum(dice)
    if len(dice) == 1 and total != 1:
        if seat == view.you:
            return msg("You rolled {total}.", total=total)
        return msg("{name} rolled {total}.", name=name, total=total)
    faces = listed(msg("a magnifying glass") if die == 1 else str(die) for die in dice)
    if dice.count(1) == 2:
        faces = msg("two magnifying glasses")
    if seat == view.you:
        return msg("You rolled {total} ({faces}).", total=total, faces=faces)
    return msg("{name} rolled {total} ({faces}).", name=name, total=total, faces=faces)


def _moved(view: View, moved: e.Moved) -> str:
    piece, to, is_you = moved.piece, moved.to, is_your_token(view, moved.piece)
    seat = view.characters.index(piece) if piece in view.characters else None
    name = label(piece) if seat is None else who(view, seat)
    if not isinstance(to, str):
        if is_you:
            return msg("You stopped {where}.", where=where(to))
        return msg("{name} stopped {where}.", name=name, where=where(to))
    room = the(to)
    match "suggestion" if seat is None else moved.how, is_you:
        case "suggestion", _:
            comes = msg("{piece:The} comes into {room}.", piece=the(piece), room=room)
            return (
                joined([comes, msg("Your token has moved.")])
                if is_you and view.place == to
                else comes
            )
        case "walk", True:
            return msg("You walked to {room}.", room=room)
        case "walk", False:
            return msg("{name} walked to {room}.", name=name, room=room)
        case "passage", True:
            return msg("You took the secret passage to {room}.", room=room)
        case "passage", False:
            return msg("{name} took the secret passage to {room}.", name=name, room=room)
        case _, True:
            return msg("You moved to {room}.", room=room)
    return msg("{name} moved to {room}.", name=name, room=room)


def _peeked(view: View, peeked: e.Peeked) -> str:
    name, room = who(view, peeked.seat), the(peeked.room)
    if peeked.card is None:
        return msg("{name} saw the card in {room}.", name=name, room=room)
    card = label(peeked.card)
    if peeked.seat == view.you:
        return msg("You saw the card in {room}: {card}.", room=room, card=card)
    return msg("{name} saw the card in {room}: {card}.", name=name, room=room, card=card)


def _suggested(view: View, seat: int, cards: str) -> str:
    if seat == view.you:
        return msg("You suggested {cards}.", cards=cards)
    return msg("{name} suggested {cards}.", name=who(view, seat), cards=cards)


def _shown(view: View, shown: e.Shown) -> str:
    name, other, card = who(view, shown.seat), who(view, shown.to), shown_card(view, shown.card)
    if shown.seat == view.you:
        return msg("You showed {card} to {other}.", other=other, card=card)
    if shown.to == view.you:
        return msg("{name} showed you {card}.", name=name, card=card)
    return msg("{name} showed {card} to {other}.", name=name, other=other, card=card)


def _revealed(view: View, revealed: e.Revealed) -> str:
    seat, card = revealed.seat, revealed.card
    if seat is None and card in view.face_up:
        return msg("Nobody holds {card}: that card lies face up.", card=the(card))
    if seat is None:
        return msg("Nobody holds {card}.", card=the(card))
    if seat == view.you:
        return msg("You revealed {card}.", card=shown_card(view, card))
    return msg("{name} revealed {card}.", name=who(view, seat), card=shown_card(view, card))


def _accused(view: View, accused: e.Accused) -> str:
    if accused.seat == view.you:
        told = msg("You accused {crime}.", crime=crime(accused.cards))
    else:
        name = who(view, accused.seat)
        told = msg("{name} accused {crime}.", name=name, crime=crime(accused.cards))
    if accused.right:
        return joined([told, msg("Right!")])
    return joined([told, msg("Wrong: no more turns, but cards must still be shown.")])


def your_hand(cards: Iterable[Card]) -> str:
    return msg("Your hand: {cards}.", cards=card_list(cards))


def passed(view: View, seats: Sequence[int]) -> str:
    """Returns one sentence for all the seats that passed."""
    others = [who(view, seat) for seat in seats if seat != view.you]
    if not others:
        return msg("You passed.")
    if view.you in seats:
        return msg("{name} passed, and so did you.", name=listed(others))
    return msg("{name} passed.", name=listed(others))


def suggested_in_brief(view: View, asked: Suggestion) -> str:
    return _suggested(view, asked.seat, card_list(asked.cards))


def showed_in_brief(view: View, seat: int, card: Card | None) -> str:
    if seat == view.you:
        return msg("You showed {card}.", card=shown_card(view, card))
    return msg("{name} showed {card}.", name=who(view, seat), card=shown_card(view, card))


def suggestion_in_brief(view: View, asked: Suggestion) -> str:
    """Returns a suggestion and its answers so far, in as few words as tell them."""

    def credited(text: str, seat: int) -> str:
        return by_stand_in(text) if asked.by_stand_in and seat == view.you else text

    told = [credited(suggested_in_brief(view, asked), asked.seat)]
    if asked.passed:
        told.append(NOBODY_ANSWERED if everyone_passed(view, asked) else passed(view, asked.passed))
    told += [credited(showed_in_brief(view, seat, card), seat) for seat, card in asked.shows]
    return joined(told)


def _name_as_dealt(view: View, seat: int, name: str) -> str:
    """Returns the name that a seat's former player was shown under: a bot's is its character's."""
    sides = view.started.seats if view.started else ()
    if sides and sides[seat].name == name:
        return names_of_sides(sides, tuple(side.name for side in sides))[seat]
    return name


def _start(started: e.Started, view: View) -> Iterator[str]:
    yield msg("The game begins: {options}.", options=describe_options(started.options))
    if started.rigged:
        yield msg("This game is RIGGED, for testing.")
    for seat, side in enumerate(started.seats):
        name = seat_names(view)[seat]
        is_bot = all(member.bot for member in side.members)  # its name is its character's
        yield plural(
            "{name}: {character}, {count} card.",
            "{name}: {character}, {count} cards.",
            started.hand_sizes[seat],
            name=msg("{name} (you)", name=name) if seat == view.you else name,
            character=msg("a bot") if is_bot else full_name(side.character),
        )
    if started.card_rooms:
        yield msg("Cards lie face down in {rooms}.", rooms=listed(map(the, started.card_rooms)))
    if started.face_up:
        yield msg("Face up, for all to see: {cards}.", cards=card_list(started.face_up))
    yield msg("The envelope is sealed.")


def accused_by_stand_in(ended: e.Ended, seat: int) -> bool:
    return any(
        isinstance(move, e.Played)
        and isinstance(move.intent, Accuse)
        and (move.seat, move.agent) == (seat, "stand_in")
        for move in reversed(ended.moves)
    )


def outcome(ended: e.Ended, view: View) -> str:
    if ended.winner is not None and accused_by_stand_in(ended, ended.winner):
        if ended.winner == view.you:
            return msg("A stand-in won for you!")
        return msg("A stand-in won for {name}!", name=seat_names(view)[ended.winner])
    if ended.winner is not None:
        name = who(view, ended.winner)
        return msg("You won!") if ended.winner == view.you else msg("{name} won!", name=name)
    if len(view.out) == len(view.names):
        return msg("Everyone accused wrongly, and the murderer escapes.")
    return msg("Nobody won.")


def result(ended: e.Ended, view: View) -> str:
    """Returns who won, and what the envelope held."""
    return joined([outcome(ended, view), the_crime_told(ended.envelope)])


def _end(ended: e.Ended, view: View) -> Iterator[str]:
    yield result(ended, view)
    for seat, hand in enumerate(ended.hands):
        if seat == view.you:
            yield msg("You held {cards}.", cards=card_list(hand))
        else:
            yield msg("{name} held {cards}.", name=who(view, seat), cards=card_list(hand))
    for room, card in ended.room_cards.items():
        yield msg("In {room} lay {card}.", room=the(room), card=the(card))


def proof(audit: m.Audit) -> str:
    """Returns the audit's verdict in one line: plain if the game holds, and else with the cause."""
    return audit.headline or plainly(audit.summary)


def proof_details(audit: m.Audit, *, whole_key: bool = True) -> list[str]:
    """Returns what `proof` leaves out: what was checked, the notes, the code and the key."""
    sealed = msg("The envelope matched the hash that sealed it.")
    lines = [plainly(audit.summary), sealed] if audit.ok else []
    if not audit.ok and proof(audit) != audit.summary:
        lines.append(audit.summary)
    lines += map(plainly, audit.notes)
    if code := audit.code:
        lines.append(
            msg("The game's code, the same for all who were shown this game: {code}", code=code)
        )
    if code and (key := audit.referee_key):
        whole = msg("The referee's key: {key}", key=key)
        lines.append(whole if whole_key else msg("The referee's key begins {key}.", key=key[:8]))
    return lines
