"""What the big screen shows of a table: its lobby, its game and the ending, with no buttons."""

from collections.abc import Iterator
from typing import NamedTuple

from clue_client.review.ending import Ending
from clue_client.table.model import TableModel
from clue_client.table.scenes import Scene, suggestion_is_latest, suggestion_scene
from clue_client.table.situation import fairness_flag, seat_states, situation, waiting_for
from clue_client.text.names import name_in_lobby, seat_names, token_label
from clue_client.text.people import founder, people, watchers, watching
from clue_client.text.story import card_list, describe_options
from clue_client.text.tone import Tone
from clue_client.ui.web.actions import Actions
from clue_client.ui.web.names import with_short_names
from clue_client.ui.web.regions.board import draw_board
from clue_client.ui.web.regions.invitation import invitation
from clue_client.ui.web.rendering import Drawing, Part, part
from clue_client.ui.web.table_state import TableState
from clue_protocol.cards import Card, Suspect, full_name
from clue_protocol.phrases import joined, msg, msg_in, plural
from clue_protocol.view import Suggestion, View
from clue_protocol.wire.events import Ended, Turn
from clue_protocol.wire.messages import Lobby

_LAST_TURNS = 6  # the style sheet shows those that fit
_LONGEST_NAME, _LONGEST_TEAM = 16, 30  # columns: of a name during play, and of a team's names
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


class EarlierTurn(NamedTuple):
    """A suggestion in one line. Each player is given by their token and its label."""

    number: int
    asked: tuple[Suspect, str]
    cards: str
    showed: list[tuple[Suspect, str]]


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
        return _drawing(_accusation(scene, view))
    if state.ending:
        return _drawing(_ending(state.ending, view, view.lobby))
    board = draw_board(view, None, actions, "", state.last_walk) if view.tokens else None
    return _drawing(_game(model, view.lobby, scene), board)


def _drawing(main: Part, board: Part | None = None) -> Drawing:
    return Drawing("big", "Clue", {"ask": main, "stage": board})


def _lobby(state: TableState, lobby: Lobby) -> Part:
    return part(
        "big_lobby",
        owner=founder(lobby),
        invitation=None if lobby.locked else invitation(state),
        seats=[*_in_the_lobby(lobby)],
        watchers=watching(lobby) if watchers(lobby) else "",
        rules=describe_options(lobby.options),
        now=msg("Shuffling the cards…")
        if lobby.phase == "dealing"
        else msg("{owner} will start the game.", owner=lobby.owner_name or msg("The owner")),
    )


def _in_the_lobby(lobby: Lobby) -> Iterator[ShownSeat]:
    for number, chair in enumerate(lobby.seats, 1):
        for person in chair.members:
            about = [
                msg("Team {number}", number=number) if lobby.options.teams else "",
                full_name(chair.character) if chair.character else "",
                _wins(person.wins) if person.wins else "",
                msg_in("seat", "away") if person.away else "",
            ]
            name, style = name_in_lobby(lobby, person.name), "absent" if person.away else ""
            yield ShownSeat(name, chair.character, joined(about, " · "), style)


def _wins(count: int) -> str:
    return plural("{count} win", "{count} wins", count)


def _game(model: TableModel, lobby: Lobby, playing: Scene | None) -> Part:
    """Draws the game. The latest suggestion stays in sight until the next one is made."""
    view = model.view
    latest = playing or (suggestion_scene(view) if view.suggestions else None)
    is_live = playing is not None or suggestion_is_latest(view)
    # The game may have gone on during a suggestion's scene. Whom it waits for is told after that.
    is_behind = playing and not (suggestion_is_latest(view) and playing == suggestion_scene(view))
    if playing and is_behind and not lobby.paused:
        headline, awaited = _suggesting(playing, view), None
    else:
        headline, awaited = _headline(model, lobby, latest if is_live else None), view.waiting
    return part(
        "big_game",
        headline=_fitted(headline, view, _LONGEST_NAME),
        flag=fairness_flag(view, model.warned),
        cards=latest.cards if latest else (),
        caption="" if is_live else _caption(view, latest),
        seats=[_in_the_game(view, seat, latest, awaited) for seat in range(len(view.characters))],
        turns=[_earlier_turn(view, it) for it in view.suggestions[-2::-1][:_LAST_TURNS]],
    )


def _fitted(headline: Headline, view: View, longest_name: int = _LONGEST_TEAM) -> Headline:
    """Shortens the names in a headline. The larger the teams, the shorter each name."""
    most = min(longest_name, _LONGEST_TEAM // max(map(len, view.members)))
    names = [name for members in view.members for name in members]
    text, more = (with_short_names(it, names, most) for it in (headline.text, headline.more))
    return Headline(text, more, headline.character)


def _earlier_turn(view: View, asked: Suggestion) -> EarlierTurn:
    def token(seat: int) -> tuple[Suspect, str]:
        return view.characters[seat], token_label(view, view.characters[seat])

    showed = [token(seat) for seat, _ in asked.shows]
    return EarlierTurn(asked.number, token(asked.seat), card_list(asked.cards), showed)


def _caption(view: View, latest: Scene | None) -> str:
    if latest is None:
        return msg("No suggestion yet")
    return msg("The last suggestion, by {name}", name=seat_names(view)[latest.seat])


def _headline(model: TableModel, lobby: Lobby, suggestion: Scene | None) -> Headline:
    view, seat = model.view, model.view.waiting
    if lobby.paused or seat is None:
        return Headline(situation(model).text)
    wait, clock = waiting_for(seat, view, lobby), model.clock.in_brackets
    if suggestion and not wait.remedy:
        text = wait.text
        if suggestion.finished and seat == suggestion.seat:
            text = msg("Waiting for {name} to end the turn.", name=seat_names(view)[seat])
        return _suggesting(suggestion, view, joined([text, clock]))
    more = joined([wait.more or _this_turn(model), clock])
    return Headline(wait.text, more, view.characters[seat])


def _suggesting(suggestion: Scene, view: View, more: str = "") -> Headline:
    title, character = joined([suggestion.title, "…"], ""), view.characters[suggestion.seat]
    return Headline(title, joined([suggestion.outcome[1], more]), character)


def _this_turn(model: TableModel) -> str:
    """Returns the Clue card that is being played and what has come of it, or the latest step."""
    for told in reversed(model.story.paragraphs):
        if model.view.clue and told.tone == "accent":
            return told.text
        if not model.view.clue and told.brief is not None:
            return "" if isinstance(model.view.events[-1], Turn) else told.brief
    return ""


def _in_the_game(view: View, seat: int, suggestion: Scene | None, awaited: int | None) -> ShownSeat:
    style, about = "", ""
    if suggestion and seat == suggestion.seat:
        style, about = "asked", msg("Asked")
    for row in suggestion.rows if suggestion else ():
        if row.seat == seat:
            style, about = _ANSWERS.get(row.tone, ("", ""))
    if seat == awaited:
        style += " awaited"
    if seat in view.out:
        style += " absent"
    about = about or plural("{count} card", "{count} cards", view.hand_sizes[seat])
    about = joined([*seat_states(view, seat), about], " · ")
    return ShownSeat(seat_names(view)[seat], view.characters[seat], about, style)


def _accusation(scene: Scene, view: View) -> Part:
    tone, outcome = scene.outcome
    headline = _fitted(Headline(scene.title, outcome, view.characters[scene.seat]), view)
    return part("big_accusation", headline=headline, cards=scene.cards, tone=tone)


def _ending(ending: Ending, view: View, lobby: Lobby) -> Part:
    winner = ending.ended.winner
    more = joined([ending.crime, *(ending.last_move if winner is None else ())])
    headline = Headline(ending.headline, more, None if winner is None else view.characters[winner])
    return part(
        "big_ending",
        headline=_fitted(headline, view),
        envelope=ending.ended.envelope,
        seats=_score(ending.ended, view, lobby),
        proof=ending.proof,
    )


def _score(ended: Ended, view: View, lobby: Lobby) -> list[ShownSeat]:
    """Lists everyone who played, with the most wins first. A team's hand would not fit."""
    present, rows = people(lobby), []
    for seat, members in enumerate(view.members):
        for member in members:
            wins = present[member].wins if member in present else 0
            if len(members) == 1:
                name, hand = seat_names(view)[seat], tuple(ended.hands[seat])
            else:
                name, hand = name_in_lobby(lobby, member), ()
            style = "won" if seat == ended.winner else ""
            rows.append((wins, ShownSeat(name, view.characters[seat], _wins(wins), style, hand)))
    return [row for _, row in sorted(rows, key=lambda it: it[0], reverse=True)]
