"""The panel during a game: each step of a turn, what others ask, and whom the table waits for."""

import asyncio
from dataclasses import replace
from functools import partial

from clue_client.actions.catalogue import ACTIONS
from clue_client.actions.conditions import has_hints
from clue_client.actions.offers import certain_accusation, next_step, offer_of, offers
from clue_client.table.pickers import doubts, stakes
from clue_client.table.question import QuestionWithAnswers, question
from clue_client.table.scenes import suggestion_is_latest, suggestion_scene
from clue_client.table.situation import situation
from clue_client.table.walk import Destination, Walk
from clue_client.text.story import card_list, crime
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.regions.dialogs import confirmation
from clue_client.ui.web.regions.menu import draw_people, offer_button, take
from clue_client.ui.web.regions.panel import Panel, situation_panel
from clue_client.ui.web.table_state import CardChoice, TableState
from clue_protocol.cards import Card, label
from clue_protocol.phrases import joined, msg
from clue_protocol.view import View
from clue_protocol.wire.intents import Accuse, Choose, GameMove, Show, Suggest

_ARROWS = {
    "left": ("←", msg("Aim further left"), (0, -1)),
    "up": ("↑", msg("Aim further up"), (-1, 0)),
    "down": ("↓", msg("Aim further down"), (1, 0)),
    "right": ("→", msg("Aim further right"), (0, 1)),
}
# The walk, the pickers and the menu's row for the bots' pace have buttons for these.
_DRAWN_ELSEWHERE = ("go", "stay", "passage", "suggest", "show", "choose", "quicker", "slower")


def game_panel(state: TableState, actions: Actions) -> Panel:
    """Fills the panel. A coach's instruction stays in it, whatever is being chosen."""
    panel, coach = _panel(state, actions), state.model.coach
    if coach and state.model.prompt and panel.heading != coach.instruction:
        return replace(panel, more=coach.instruction, more_is_from_sheet=False)
    return panel


def _panel(state: TableState, actions: Actions) -> Panel:
    model, choices = state.model, state.choices
    if choices.accusation:
        return _accusing(state, actions, choices.accusation)
    panel = _with_offers(state, actions)
    if asked := question(model):
        return _answering(state, actions, asked, panel)
    if walk := model.walk:
        return _walking(state, actions, walk, panel)
    if choice := state.card_choice:
        return _suggesting(state, actions, choice, panel)
    if not (model.prompt or model.coach) and panel.kind == "telling":
        return _waiting(state, actions, panel)
    return panel


def _with_offers(state: TableState, actions: Actions) -> Panel:
    model, panel = state.model, situation_panel(state)
    step, others = next_step(model), list[Button]()
    for offer in offers(model):
        style = "next" if offer.word == step else ""
        if offer.word == "accuse":
            begin = partial(state.begin_accusation, certain_accusation(model))
            button = actions.button(offer.label, f"accuse@{state.scope}", begin, style)
        elif offer.word not in _DRAWN_ELSEWHERE:
            button = offer_button(state, actions, offer, style)
        else:
            continue
        if style:
            panel.next = button
        else:
            others.append(button)
    if model.prompt and has_hints(model):
        hint = offer_of(ACTIONS["hint"], model)
        others.append(actions.button(hint.label, "hint", partial(take, state, hint)))
    secret = state.prompt_secret if certain_accusation(model) else ""
    # Advice would give away who has the answer, so "Hide my hand" leaves it out for everyone.
    return replace(panel, others=others, secret=secret, more_is_from_sheet=bool(model.prompt))


def _with_step(panel: Panel, step: Button) -> Panel:
    """Adds a button as the next step, unless the sheet is certain and that step is to accuse."""
    if panel.next:
        return replace(panel, others=[step, *panel.others])
    return replace(panel, next=step._replace(style="next"))


def _heading(state: TableState, text: str) -> str:
    clock = state.model.clock
    if clock.until:
        return joined([text, clock.in_brackets])
    left = clock.seconds_left
    return msg("{text} ({seconds}\N{NO-BREAK SPACE}s)", text=text, seconds=left) if left else text


def _answering(
    state: TableState, actions: Actions, asked: QuestionWithAnswers, panel: Panel
) -> Panel:
    choices = state.choices
    chosen = asked.default if choices.answer is None else choices.answer
    buttons = [
        actions.button(
            answer.label,
            f"answer:{at}@{state.scope}",
            partial(setattr, choices, "answer", at),
            note=answer.note,
            pressed=at == chosen,
        ).picturing(_card_of(state.view, answer.move))
        for at, answer in enumerate(asked.answers)
    ]
    answer = asked.answers[chosen]
    if state.model.may.show:
        words = msg("Show {card}", card=answer.label)
    else:
        words = msg("Choose {answer}", answer=answer.label)
    send = partial(state.model.send, answer.move)
    step = actions.button(words, f"answer@{state.scope}", send, "next")
    heading = _heading(state, asked.title)
    return Panel(
        panel.kind,
        heading,
        asked.text,
        choices=buttons,
        next=step,
        others=panel.others,
        secret=state.prompt_secret,
    )


def _card_of(view: View, move: GameMove) -> Card | None:
    """Returns the card that pictures an answer. A seat is pictured by its character."""
    match move:
        case Show(card):
            return card
        case Choose(value):
            return view.characters[value] if isinstance(value, int) else value
    return None


def _walking(state: TableState, actions: Actions, walk: Walk, panel: Panel) -> Panel:
    choices, scope = state.choices, state.scope
    is_open = choices.shows_every_way
    toggle = actions.button(
        msg("Close the list") if is_open else msg("All rooms…"),
        f"all-rooms:{'close' if is_open else 'open'}@{scope}",
        partial(setattr, choices, "shows_every_way", not is_open),
    )
    panel = replace(panel, others=[toggle, *panel.others])
    if is_open:
        panel = _with_every_way(state, actions, walk, panel)
    if not panel.next:
        rolled = msg("You rolled {steps}. Tap a room.", steps=sum(state.view.dice or ()))
        panel = replace(panel, heading=_heading(state, rolled))
    if not walk.is_chosen:
        return _with_step(panel, Button(msg("Choose a room first"), ""))  # disabled
    return _with_step(panel, actions.button(walk.action, f"go@{scope}", walk.go))


def _with_every_way(state: TableState, actions: Actions, walk: Walk, panel: Panel) -> Panel:
    """Adds a button for all that a tap on the board can choose."""
    buttons = [_destination(state, actions, walk, one) for one in walk.destinations]
    arrows = [
        actions.button(sign, f"nudge:{way}@{state.scope}", partial(walk.nudge, *step), note=words)
        for way, (sign, words, step) in _ARROWS.items()
    ]
    if (place := state.view.place) and not state.view.room:
        stay = actions.button(msg("Stay"), f"aim:here@{state.scope}", partial(walk.aim_at, place))
        panel = replace(
            panel,
            others=[*panel.others, stay._replace(pressed=walk.is_chosen and walk.aim == place)],
        )
    return replace(panel, choices=buttons, arrows=arrows)


def _destination(state: TableState, actions: Actions, walk: Walk, one: Destination) -> Button:
    styles = {"dim": not one.near, "ruled-out": not state.model.sheet.suspected(one.room)}
    return actions.button(
        label(one.room),
        f"aim:{one.room}@{state.scope}",
        partial(walk.aim_at, one.room),
        " ".join(style for style, applies in styles.items() if applies),
        one.how_in_words,
        walk.is_chosen and one.room == walk.aim,
    ).picturing(one.room)


def _suggesting(state: TableState, actions: Actions, choice: CardChoice, panel: Panel) -> Panel:
    key = f"suggest@{state.scope}"
    if state.choices.shows_board:
        back = partial(setattr, state.choices, "shows_board", False)
        return _with_step(panel, actions.button(msg("Suggest…"), f"pick-to-{key}", back))
    if not choice.is_complete:
        heading = _heading(state, msg("Choose a card from each list."))
        panel = replace(panel, heading=heading, more="", secret=state.prompt_secret)
        return _with_step(panel, Button(msg("Suggest"), ""))  # in its place, but disabled
    if not panel.next:
        asked = msg("{crime}?", crime=crime(choice.cards))
        panel = replace(panel, heading=_heading(state, asked), more="")
    send = partial(state.model.send, Suggest(*choice.cards))
    # The cards that it opens on come from the sheet, and may be the very answer.
    panel = replace(panel, secret=state.prompt_secret)
    return _with_step(panel, actions.button(msg("Suggest"), key, send))


def _accusing(state: TableState, actions: Actions, choice: CardChoice) -> Panel:
    choices, model = state.choices, state.model

    async def confirm() -> None:
        cards = choice.cards
        warning = await asyncio.to_thread(doubts, state.view, model.notepad, cards)
        state.open(
            confirmation(
                choice.picker.question(cards),
                msg("Yes, accuse"),
                partial(model.send, Accuse(*cards)),
                more=stakes(model),
                warning=warning,
                secret=state.prompt_secret,
                applies=lambda: model.prompt is choices.prompt,
            )
        )

    back = partial(setattr, choices, "accusation", None)
    return Panel(
        "asking",
        _heading(state, choice.picker.question(choice.cards)),
        next=actions.button(
            msg("Accuse"), f"check-accusation@{state.scope}", confirm, "next danger"
        ),
        others=[actions.button(msg("Not yet"), f"cancel@{state.scope}", back)],
        secret=state.prompt_secret,
    )


def _waiting(state: TableState, actions: Actions, panel: Panel) -> Panel:
    view, remedy = state.view, situation(state.model).remedy
    if remedy == "standin" and state.model.is_owner:
        people = actions.button(
            msg("Call a stand-in…"), "stand-in", partial(state.open, draw_people)
        )
        return replace(panel, others=[people, *panel.others])
    if not suggestion_is_latest(view) or remedy:
        return panel
    scene = suggestion_scene(view)
    steps = [(row.text, row.tone, view.characters[row.seat]) for row in scene.rows]
    heading = _heading(state, joined([scene.title, card_list(scene.cards)]))
    asked = view.suggestions[-1]
    secret = f"suggestion@{asked.number}" if any(card for _, card in asked.shows) else ""
    panel = replace(panel, heading=heading, cards=scene.cards)
    return replace(panel, more=scene.outcome[1], steps=steps, secret=secret)
