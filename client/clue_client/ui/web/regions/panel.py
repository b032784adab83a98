"""The one panel that always says what is asked of a person, with the buttons that answer it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from clue_client.table.alerts import Alert, AlertChoice
from clue_client.table.scenes import suggestion_scene
from clue_client.table.situation import situation
from clue_client.ui.web.actions import Actions, Button
from clue_client.ui.web.rendering import Part, part
from clue_client.ui.web.table_state import TableState
from clue_protocol.cards import Card, Suspect, the
from clue_protocol.phrases import joined, msg


@dataclass
class Panel:
    """Holds the panel's text and buttons, which say what is asked of the person now."""

    kind: str  # a `Situation`'s
    heading: str
    more: str = ""
    steps: Sequence[tuple[str, str, Suspect]] = ()  # each seat's answer, its tone, and its token
    cards: Sequence[Card] = ()  # pictured beside the heading
    choices: Sequence[Button] = ()
    arrows: Sequence[Button] = ()
    next: Button | None = None
    others: Sequence[Button] = ()
    paragraph: str = ""  # too long for a heading: it stands under that, and may scroll
    secret: str = ""  # if set, "Hide my hand" covers the panel under this name
    more_is_from_sheet: bool = False  # "Hide my hand" then leaves that line out


def situation_panel(state: TableState) -> Panel:
    now = situation(state.model)
    return Panel(now.kind, now.text, now.more)


def draw_panel(
    state: TableState, actions: Actions, fill: Callable[[TableState, Actions], Panel]
) -> Part:
    """Draws the panel, or a pending alert: in a dialog, an alert would take the focus."""
    model, problem = state.model, state.visitor.problem
    if due := model.alerts.due:
        return _draw_alert(state, actions, due[0])
    panel = situation_panel(state) if model.outage else fill(state, actions)
    return part("panel", panel=panel, problem=problem)


def _draw_alert(state: TableState, actions: Actions, alert: Alert) -> Part:
    def choose(choice: AlertChoice) -> object:
        state.model.alerts.dismiss(alert)
        return choice.take and choice.take()

    now, number = situation(state.model), state.number_of(alert)
    first, *others = (
        actions.button(choice.label, f"alert:{at}@{number}", partial(choose, choice)).picturing(
            choice.card
        )
        for at, choice in enumerate(alert.choices or [AlertChoice(msg("Got it"))])
    )
    title, paragraphs = alert.title, [*map(joined, alert.paragraphs)]
    if alert.card:  # `draw_shown_card` has the alert's own words
        title, paragraphs = msg("{card:The} is not in the envelope.", card=the(alert.card)), []
    return part(
        "alert",
        title=title,
        paragraphs=paragraphs,
        urgent=alert.urgent,
        secret=_secret(state, alert),
        waiting=now.text if state.model.prompt and not state.model.coach else "",
        next=first._replace(style="next"),
        others=others,
    )


def draw_shown_card(state: TableState) -> Part | None:
    """Draws the card of a pending alert, if it has one, with who passed before it was shown."""
    view, alert = state.view, next(iter(state.model.alerts.due), None)
    if not (alert and alert.card):
        return None
    is_an_answer = view.suggestions and alert.card in dict(view.suggestions[-1].shows).values()
    rows = suggestion_scene(view).rows if is_an_answer else ()
    return part(
        "shown_card",
        headline=joined(alert.paragraphs[0]),
        privacy=alert.title,
        card=alert.card,
        steps=[(it.text, it.tone, view.characters[it.seat]) for it in rows if it.tone != "dim"],
        secret=_secret(state, alert),
    )


def _secret(state: TableState, alert: Alert) -> str:
    return f"alert@{state.number_of(alert)}" if alert.is_secret else ""
