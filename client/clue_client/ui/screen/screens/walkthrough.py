"""The screen that walks a deduction, with its cells lit on the sheet."""

from functools import partial

from clue_client.review import Walkthrough
from clue_client.ui.screen.panes import sheet
from clue_client.ui.screen.panes.story import MARGIN, paragraph_line, whole_story
from clue_client.ui.screen.widgets.banner import Banner
from clue_client.ui.screen.widgets.canvas import Canvas
from clue_client.ui.screen.widgets.display import Display, Screen
from clue_client.ui.screen.widgets.keys import Act, Key
from clue_client.ui.screen.widgets.spans import BLANK, Line
from clue_protocol.phrases import joined, msg, msg_in

_NARROWEST_TEXT = 24


class WalkthroughScreen(Screen):
    """Draws a `Walkthrough`: the sheet, the steps so far, and the suggestions that are used."""

    title = msg("Clue: review")

    def __init__(self, display: Display, walkthrough: Walkthrough, leave: Act) -> None:
        super().__init__(display)
        self._walk, self._leave = walkthrough, leave

    def draw(self, canvas: Canvas) -> None:
        walk = self._walk
        step = msg("Step {step} of {steps}.", step=walk.at + 1, steps=len(walk.steps))
        page = Banner("asking", joined([walk.caption, step])).draw(canvas).middle(110)
        if page.width >= sheet.WIDTH + 2 + _NARROWEST_TEXT:
            lit = dict.fromkeys(walk.step.grounds, "new") | dict.fromkeys(walk.step.cells, "chosen")
            sheet.draw_sheet(page.part(0, 0, sheet.WIDTH), walk.view, walk.sheet, lit=lit)
            page = page.part(sheet.WIDTH + 2, 0)
        used = page.wrapped(map(paragraph_line, walk.suggestions_used), page.width, MARGIN)
        steps = page.heading(msg("The deduction"))
        if used and page.height >= 12:
            split = max(2 * page.height // 3, page.height - len(used) - 1)
            page.below(split).heading(msg("From the story")).lines(used)
            steps = steps.above(split - 1)
        steps.lines(self._step_rows(page)[-max(1, steps.height) :])

    def _step_rows(self, page: Canvas) -> list[Line]:
        walk, rows = self._walk, list[Line]()
        for at, step in enumerate(walk.steps[: walk.at + 1]):
            if at and at == walk.at:
                rows.append(BLANK)
            mark, style = ("►", "strong") if at == walk.at else ("•", "dim")
            rows += page.wrapped([(("heading", f"{mark} "), (style, step.text))], page.width, 2)
        return rows

    def keys(self) -> list[Key]:
        display, walk = self.display, self._walk
        onward = Key("enter space right down", msg("next step"), partial(walk.move, 1))
        return [
            Key("enter", msg_in("key", "done"), self._leave) if walk.is_at_the_end else onward,
            Key("left up backspace", msg("step back"), partial(walk.move, -1), "←"),
            Key("end", msg("the answer"), partial(walk.move, len(walk.steps))),
            Key("home", "", partial(walk.move, -len(walk.steps))),
            Key(
                "t", msg_in("key", "story"), lambda: display.open(whole_story(display, walk.story))
            ),
            Key("q escape", msg_in("key", "leave"), self._leave),
        ]
