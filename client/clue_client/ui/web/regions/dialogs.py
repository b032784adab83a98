"""General-purpose dialogs. Only a person's own tap opens one, since it takes their focus."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from clue_client.ui.web.actions import Act, Actions
from clue_client.ui.web.rendering import Part, part
from clue_client.ui.web.table_state import DrawDialog
from clue_client.ui.web.visitor import Visitor
from clue_protocol.phrases import msg


class DialogOwner(Protocol):
    """A page's state, as far as a dialog needs it."""

    visitor: Visitor

    def open(self, dialog: None, /) -> None:
        """Closes the dialog that is open."""


def dialog(
    state: DialogOwner,
    actions: Actions,
    template: str,
    title: str,
    secret: str = "",
    **values: object,
) -> Part:
    """Draws a template that extends dialog.html. With a `secret`, "Hide my hand" covers it."""
    close = actions.key("close", partial(state.open, None))
    problem = state.visitor.problem
    frame = {"name": template, "title": title, "close": close, "problem": problem, "secret": secret}
    return part(template, **frame, **values)


def reader(title: str, paragraphs: Sequence[str], secret: str = "") -> DrawDialog:
    return partial(dialog, template="reader", title=title, secret=secret, paragraphs=paragraphs)


def confirmation(
    question: str,
    yes: str,
    act: Act,
    *,
    more: str = "",
    warning: str = "",
    secret: str = "",
    further: tuple[str, Act] | None = None,
    applies: Callable[[], bool] = lambda: True,
) -> Callable[[DialogOwner, Actions], Part | None]:
    """Asks before something is done. It opens on "No". `further` is a second kind of yes."""

    def draw(state: DialogOwner, actions: Actions) -> Part | None:
        def confirmed(act: Act) -> object:
            state.open(None)
            return act()

        if not applies():
            return None
        return dialog(
            state,
            actions,
            "confirm",
            msg("Are you sure?"),
            secret,
            question=question,
            more=more,
            warning=warning,
            yes=actions.button(yes, "confirm", partial(confirmed, act), "danger"),
            further=further
            and actions.button(further[0], "further", partial(confirmed, further[1]), "danger"),
        )

    return draw
