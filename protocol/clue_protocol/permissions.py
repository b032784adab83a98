"""Who may ask for what at a table, and when. The referee and the front ends both ask here.

Each function returns why something is refused, or None if it is allowed. The moves of a game are
judged in `rules/legal.py`, and handing a seat over in `hand_over.py`.
"""

from collections.abc import Sequence

from clue_protocol.errors import Refusal
from clue_protocol.options import Options
from clue_protocol.phrases import msg
from clue_protocol.rules import check_seats
from clue_protocol.wire import intents as i
from clue_protocol.wire.fields import MOST_PEOPLE, MOST_SEATS
from clue_protocol.wire.messages import Lobby, Phase

_FOR_PLAYERS = (
    i.Pick,
    i.Commit,
    i.Open,
    i.ShareMark,
    i.OfferSeat,
    i.Notify,
    i.Resign,
    i.AnswerForMe,
)
_ONLY_WHILE: dict[type[i.Intent], tuple[Phase, str]] = {
    i.Pick: ("lobby", msg("You cannot pick now")),
    i.Rename: ("lobby", msg("You cannot change your name now")),
    i.AddBot: ("lobby", msg("You cannot add a bot now")),
    i.RigGame: ("lobby", msg("You cannot rig the game now")),
    i.Start: ("lobby", msg("You cannot start now")),
    i.ShareMark: ("playing", msg("You cannot share a mark now")),
    i.Resign: ("playing", msg("You cannot resign now")),
    i.AskPause: ("playing", msg("You cannot ask for a pause now")),
    i.Pause: ("playing", msg("You cannot pause now")),
    i.Resume: ("playing", msg("You cannot resume now")),
    i.StandIn: ("playing", msg("You cannot call a stand-in now")),
    i.Abandon: ("playing", msg("You cannot abandon the game now")),
    i.Rematch: ("ended", msg("You cannot call a rematch now")),
}
_BECAUSE: dict[Phase, str] = {
    "lobby": msg("the game has not started"),
    "dealing": msg("the cards are being dealt"),
    "playing": msg("the game has started"),
    "ended": msg("the game is over"),
}


def intent_refusal(
    kind: type[i.Intent], phase: Phase, *, is_owner: bool, is_player: bool
) -> Refusal | None:
    """Judges a kind of intent by who sends it, and by the table's phase."""
    if issubclass(kind, i.OwnerIntent) and not is_owner:
        return Refusal("not_owner", msg("Only the table's owner can do that."))
    if kind in _FOR_PLAYERS and not is_player:
        return only_watching()
    return phase_refusal(phase, *_ONLY_WHILE[kind]) if kind in _ONLY_WHILE else None


def phase_refusal(phase: Phase, needed: Phase, cannot: str) -> Refusal | None:
    """Refuses outside the needed phase. `cannot` is a clause such as "You cannot start now"."""
    if phase == needed:
        return None
    return Refusal("not_now", msg("{cannot}: {because}.", cannot=cannot, because=_BECAUSE[phase]))


def only_watching() -> Refusal:
    return Refusal("watching", msg("You are watching, so you can only chat."))


def capacity(options: Options) -> int:
    return MOST_PEOPLE if options.teams else MOST_SEATS


def start_refusal(options: Options, seat_sizes: Sequence[int]) -> Refusal | None:
    """Judges starting a game with this many players in each seat."""
    if not all(seat_sizes):
        return Refusal("bad_options", msg("Each team needs a player. Change sides, or add a bot."))
    try:
        check_seats(options, len(seat_sizes))
    except Refusal as refusal:
        return refusal
    return None


def removal_refusal(
    phase: Phase, *, is_owner: bool, is_founder: bool, is_player: bool
) -> Refusal | None:
    """Judges sending someone away. The flags describe that person."""
    if is_owner:
        return Refusal("not_allowed", msg("You cannot remove yourself. Leave the table instead."))
    if is_founder:
        return Refusal(
            "not_allowed", msg("You cannot remove the person who has lent you the table.")
        )
    return (
        phase_refusal(phase, "lobby", msg("You cannot remove a player now")) if is_player else None
    )


def gift_refusal(phase: Phase, *, is_player: bool) -> Refusal | None:
    """Judges giving the table to someone. The flag describes that person."""
    if is_player or phase in ("lobby", "ended"):
        return None
    # A watcher could be the founder in another window, who could then give both of the yeses
    # that a request for a seat needs.
    return Refusal("not_now", msg("Until this game ends, the table can go only to a player."))


def stand_in_refusal(lobby: Lobby, waiting: int | None, call: i.StandIn) -> Refusal | None:
    """Judges calling a stand-in. `waiting` is the seat that the game waits for."""
    if lobby.options.is_slow:
        text = msg("In a slow game, a stand-in moves only when the time for a move runs out.")
        return Refusal("not_allowed", text)
    for seat, chair in enumerate(lobby.seats):
        for person in chair.members:
            if person.name != call.name:
                continue
            if person.bot:
                return Refusal("not_allowed", msg("A bot needs no stand-in."))
            if person.away or (call.even_if_connected and seat == waiting):
                return None
            if call.even_if_connected:
                text = msg("{name} is here, and not keeping the game waiting.", name=call.name)
                return Refusal("not_allowed", text)
    return Refusal("not_allowed", msg("{name} is not a player who is away.", name=call.name))
