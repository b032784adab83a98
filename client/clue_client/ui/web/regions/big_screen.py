"""What the big screen shows of a table: its lobby, its game and the ending, with no buttons."""

from itertools import islice
from typing import NamedTuple

from clue_client.review.ending import Ending
from clue_client.table.model import TableModel
from clue_client.table.scenes import Scene, suggestion_scene
from clue_client.table.situation import fairness_flag, seat_states, situation, waiting_for
from clue_client.text.names import name_in_lobby, seat_names
from clue_client.text.people import founder, watchers, watching
from clue_client.text.story import describe_options
from clue_client.text.tone import Tone
from clue_client.ui.web.actions import Actions
from clue_client.ui.web.regions.board import draw_board
from clue_client.ui.web.regions.invitation import invitation
from clue_client.ui.web.rendering import Drawing, Part, part
from clue_client.ui.web.table_state import TableState
from clue_protocol.cards import Card, Suspect, full_name
from clue_protocol.phrases import joined, msg, plural
from clue_protocol.rules.deck import text_of
from clue_protocol.view import View
from clue_protocol.wire.events import ClueDrawn, Started, Suggested, Turn
from clue_protocol.wire.messages import Chair, Lobby

_LAST_TURNS = 6  # the style sheet shows those that fit
# By the tone of a scene's row: a seat's part in a suggestion, as a style and in words.
_ANSWERS: dict[Tone, tuple[str, str]] = {
    "": ("passed", msg("None of them")),
    "heading": ("awaited", msg("Checking…")),
    "good": ("showed", msg("Showed a card")),
}


class ShownSeat(NamedTuple):
    """A player or a team, with one line about them."""

    name: str
    character: Suspect | None
    about: str
    style: str = ""
    hand: tuple[Card, ...] = ()  # only once the game is over


class Headline(NamedTuple):
    """What is happening now, and to whom."""

    text: str
    more: str = ""
    character: Suspect | None = None


def screen_notice(text: str, *, asks_for_code: bool = False) -> Drawing:
    return _drawing(part("big_notice", text=text, asks_for_code=asks_for_code))


def draw_big_screen(state: TableState, actions: Actions) -> Drawing:
    """Draws the table as it is now. It goes on from an ending to the next lobby by itself."""
    model, view = state.model, state.view
    assert view.lobby
    if model.outage:
        return screen_notice(msg("The connection was lost. This screen will come back by itself."))
    if (wait := model.effects.wait) is not None:
        state.visitor.redraw(wait)
    elif model.stage == "game_over" and model.phase == "lobby":
        model.look_back(at_the_last_game=False)
    scene = model.effects.now().scene
    if model.stage == "lobby":
        return _drawing(_lobby(state, view.lobby))
    if scene and scene.stops_the_table:
        return _drawing(part("big_accusation", scene=scene, character=view.characters[scene.seat]))
    if state.ending:
        return _drawing(_ending(state.ending, view))
    board = draw_board(view, None, actions, "", state.last_walk) if view.tokens else None
    return _drawing(_game(model, view.lobby, scene), board)


def _drawing(main: Part, board: Part | None = None) -> Drawing:
    return Drawing("big", "Clue", {"ask": main, "stage": board})


def _lobby(state: TableState, lobby: Lobby) -> Part:
    return part(
        "big_lobby",
        owner=founder(lobby),
        invitation=None if lobby.locked else invitation(state),
        seats=[_in_the_lobby(lobby, number, chair) for number, chair in enumerate(lobby.seats, 1)],
        watchers=watching(lobby) if watchers(lobby) else "",
        rules=describe_options(lobby.options),
        now=msg("Shuffling the cards…")
        if lobby.phase == "dealing"
        else msg("{owner} will start the game.", owner=lobby.owner_name or msg("The owner")),
    )


def _in_the_lobby(lobby: Lobby, number: int, chair: Chair) -> ShownSeat:
    names = joined((name_in_lobby(lobby, person.name) for person in chair.members), " & ")
    wins = max((person.wins for person in chair.members), default=0)
    about = [
        msg("Team {number}", number=number) if lobby.options.teams else "",
        full_name(chair.character) if chair.character else "",
        _wins(wins) if wins and len(chair.members) == 1 else "",
    ]
    is_away = all(person.away for person in chair.members)
    name = names or msg("nobody yet")
    return ShownSeat(name, chair.character, joined(about, " · "), "absent" if is_away else "")


def _wins(count: int) -> str:
    return plural("{count} win", "{count} wins", count)


def _game(model: TableModel, lobby: Lobby, playing: Scene | None) -> Part:
    """Draws the game. The latest suggestion stays in sight until the next one is made."""
    view = model.view
    latest = playing or (suggestion_scene(view) if view.suggestions else None)
    begun = (
        it for it in reversed(view.events) if isinstance(it, Started | Turn | Suggested | ClueDrawn)
    )
    is_live = playing is not None or isinstance(next(begun), Suggested)
    # The footsteps are dim, and the headline has those of this turn.
    told = (it for it in reversed(model.story.paragraphs) if it.tone != "dim")
    earlier = (it for it in told if it.number != len(view.suggestions))
    return part(
        "big_game",
        headline=_headline(model, lobby, latest if is_live else None),
        flag=fairness_flag(view, model.warned),
        cards=latest.cards if latest else (),
        caption="" if is_live else _caption(view, latest),
        seats=[_in_the_game(view, seat, latest, is_live) for seat in range(len(view.characters))],
        turns=[
            (it.number, it.brief or it.text, it.tone, it.cards)
            for it in islice(earlier, _LAST_TURNS)
        ],
    )


def _caption(view: View, latest: Scene | None) -> str:
    if latest is None:
        return msg("No suggestion yet")
    return msg("The last suggestion, by {name}", name=seat_names(view)[latest.seat])


def _headline(model: TableModel, lobby: Lobby, suggestion: Scene | None) -> Headline:
    view, seat = model.view, model.view.waiting
    if lobby.paused or seat is None:
        return Headline(situation(model).text)
    wait, left = waiting_for(seat, view, lobby), model.seconds_left
    clock = (
        msg("({seconds}\N{NO-BREAK SPACE}s\N{NO-BREAK SPACE}left)", seconds=left) if left else ""
    )
    if suggestion and not wait.remedy:
        more = joined([suggestion.outcome[1], wait.text, clock])
        return Headline(joined([suggestion.title, "…"], ""), more, view.characters[suggestion.seat])
    step = model.story.paragraphs[-1]
    more = wait.more or (step.brief or "" if step.tone == "dim" else "")
    if view.clue and not wait.more:
        more = text_of(view.clue)
    return Headline(wait.text, joined([more, clock]), view.characters[seat])


def _in_the_game(view: View, seat: int, suggestion: Scene | None, is_live: bool) -> ShownSeat:
    style, about = "", ""
    if suggestion and seat == suggestion.seat:
        style, about = "asked", msg("Asked")
    for row in suggestion.rows if suggestion else ():
        if row.seat == seat:
            style, about = _ANSWERS.get(row.tone, ("", ""))
    if seat == view.waiting and (not is_live or (suggestion and suggestion.finished)):
        style += " awaited"
    if seat in view.out:
        style += " absent"
    about = about or plural("{count} card", "{count} cards", view.hand_sizes[seat])
    about = joined([about, *seat_states(view, seat)], " · ")
    return ShownSeat(seat_names(view)[seat], view.characters[seat], about, style)


def _ending(ending: Ending, view: View) -> Part:
    ended = ending.ended
    scores = {seat: ending.wins(seat) for seat in range(len(ended.hands))}
    seats = [
        ShownSeat(
            seat_names(view)[seat],
            view.characters[seat],
            "" if wins is None else _wins(wins),
            "won" if seat == ended.winner else "",
            tuple(ended.hands[seat]),
        )
        for seat, wins in sorted(
            scores.items(), key=lambda it: (-(it[1] or 0), it[0] != ended.winner)
        )
    ]
    return part(
        "big_ending",
        headline=Headline(
            ending.headline,
            joined([ending.crime, *ending.last_move]),
            None if ended.winner is None else view.characters[ended.winner],
        ),
        envelope=ended.envelope,
        seats=seats,
        team_scores=ending.team_scores,
        proof=ending.proof,
    )
