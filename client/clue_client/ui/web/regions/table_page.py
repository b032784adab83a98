"""What each region of the page holds at a table: in the lobby, in the game and at its end."""

from functools import partial
from itertools import filterfalse

from clue_client.review import Walkthrough
from clue_client.review.replay import Replay
from clue_client.table.recap import recap
from clue_client.table.scenes import Scene
from clue_client.table.situation import title
from clue_client.ui.web.actions import Actions
from clue_client.ui.web.regions import panes
from clue_client.ui.web.regions.board import draw_board
from clue_client.ui.web.regions.game_over import draw_ending, game_over_panel, replay_panel
from clue_client.ui.web.regions.game_panel import game_panel
from clue_client.ui.web.regions.lobby import draw_lobby, lobby_panel
from clue_client.ui.web.regions.menu import draw_menu
from clue_client.ui.web.regions.panel import Panel, draw_panel, draw_shown_card
from clue_client.ui.web.regions.review import draw_review, review_panel, walkthrough_panel
from clue_client.ui.web.regions.sheet import draw_sheet
from clue_client.ui.web.rendering import Drawing, Part, part
from clue_client.ui.web.table_state import TableState
from clue_protocol.cards import ROOMS
from clue_protocol.phrases import msg

Parts = dict[str, Part | None]


def draw_table(state: TableState, actions: Actions) -> Drawing:
    model = state.model
    scene = model.effects.now().scene
    if scene and scene.stops_the_table:
        return _accusation(state, scene, actions)
    if state.walkthrough:
        screen, parts = "game", _walkthrough(state, state.walkthrough, actions)
    elif state.replay:
        screen, parts = "game", _replay(state, state.replay, actions)
    elif model.stage == "lobby":
        screen, parts = "lobby", _lobby(state, actions)
    elif model.stage == "game":
        screen, parts = "game", _game(state, actions)
    else:
        screen, parts = "game_over", _game_over(state, actions)
    first = {"lobby": msg("Table"), "game_over": msg("Result")}.get(screen)
    parts["tabs"] = part(
        "tabs",
        first=first or (msg("Board") if state.view.tokens else msg("Table")),
        dealt=screen != "lobby",
        unread=model.chat.unread,
        keeps_pane=model.follows_team_mate,
        menu=actions.key("menu", partial(state.open, draw_menu)),
    )
    parts["chat"] = panes.draw_chat(model, actions)
    parts["dialog"] = state.dialog and state.dialog(state, actions)
    if not parts["dialog"]:
        state.dialog = None
    return Drawing(screen, title(model), parts, model.notepad.settings.effects)


def _accusation(state: TableState, scene: Scene, actions: Actions) -> Drawing:
    """Draws an accusation. The other panes stay as they were, or they would give it away."""
    skip = actions.button(msg("Skip"), "skip-effects", state.model.effects.skip, "next")
    panel = Panel("telling", scene.outcome[1], next=skip)
    parts: Parts = {
        "stage": part("scene", title=scene.title, cards=scene.cards),
        "picker": None,
        "ask": part("panel", panel=panel, problem=""),
        "chat": panes.draw_chat(state.model, actions),
        "dialog": None,
    }
    return Drawing("game", title(state.model), parts, keeps_the_rest=True)


def _lobby(state: TableState, actions: Actions) -> Parts:
    return {
        "stage": draw_lobby(state, actions),
        "ask": draw_panel(state, actions, lobby_panel),
    }


def _game(state: TableState, actions: Actions) -> Parts:
    model, view, choice = state.model, state.view, state.card_choice
    picker = draw_shown_card(state)
    if choice and not picker and not state.choices.shows_board:
        picker = panes.draw_picker(state, choice, actions)
    if view.tokens:
        ruled_out = [*filterfalse(model.sheet.suspected, ROOMS)] if model.walk else []
        stage = draw_board(view, model.walk, actions, state.scope, state.last_walk, ruled_out)
    elif model.coach:
        stage = panes.draw_puzzle(model.coach.title, model.story)
    else:
        stage = panes.draw_suggestions(view, model.story)
    return {
        "players": panes.draw_players(view, model.warned),
        "stage": stage,
        "picker": picker,
        "hand": panes.draw_hand(view, model.story, recap(model)),
        "ask": draw_panel(state, actions, game_panel),
        "sheet": draw_sheet(state, view, model.sheet, actions, model.new_marks.cells(model.sheet)),
        "story": panes.draw_story(state, model.story, actions),
    }


def _game_over(state: TableState, actions: Actions) -> Parts:
    model, seat = state.model, state.reviewed_seat
    if state.ending and (review := state.ending.analysis) and seat is not None:
        stage = draw_review(state, review, seat, actions)
        ask = draw_panel(state, actions, partial(review_panel, review, seat))
    else:
        stage, ask = draw_ending(state), draw_panel(state, actions, game_over_panel)
    return {
        "stage": stage,
        "ask": ask,
        "sheet": draw_sheet(state, state.view, model.sheet, actions),
        "story": panes.draw_story(state, model.story, actions),
    }


def _replay(state: TableState, replay: Replay, actions: Actions) -> Parts:
    return {
        **_moment(state, replay, actions),
        "ask": draw_panel(state, actions, partial(replay_panel, replay)),
        "sheet": draw_sheet(state, replay.view, replay.sheet, actions),
    }


def _walkthrough(state: TableState, walkthrough: Walkthrough, actions: Actions) -> Parts:
    view, sheet, lit = walkthrough.view, walkthrough.sheet, walkthrough.step.cells
    return {
        **_moment(state, walkthrough, actions),
        "ask": draw_panel(state, actions, partial(walkthrough_panel, walkthrough)),
        "sheet": draw_sheet(state, view, sheet, actions, lit, comes_forward=True),
    }


def _moment(state: TableState, past: Replay | Walkthrough, actions: Actions) -> Parts:
    view, story = past.view, past.story
    if view.tokens:
        stage = draw_board(view, None, actions, "")
    else:
        stage = panes.draw_suggestions(view, story)
    return {
        "players": panes.draw_players(view, warned=False),
        "stage": stage,
        "hand": panes.draw_hand(view, story),
        "story": panes.draw_story(state, story, actions),
    }
