"""A seat's deduction, a step at a time, beside the game as that seat saw it then."""

from clue_client.detective import Step
from clue_client.review.game_review import GameReview
from clue_client.review.hindsight import clues
from clue_client.table.sheet.live import LiveSheet, Spawn
from clue_client.table.story import Paragraph, Story
from clue_client.text.names import knowledge_of
from clue_protocol.phrases import msg
from clue_protocol.view import View


class Walkthrough:
    """The view, story and sheet of one moment, and the step that is being read."""

    def __init__(self, review: GameReview, seat: int, spawn: Spawn) -> None:
        """Opens on the first step of a seat that `review` has already studied."""
        study = review.studies[seat]
        self.steps, self.at = study.steps, 0
        self.view, self.story, self.sheet = View(), Story(), LiveSheet(spawn)
        for clue in clues(seat, review.events[: study.moment]):
            self.view.apply(clue)
            self.story.apply(clue, self.view)
        self.sheet.update(knowledge_of(self.view), "full", {})
        self.caption = msg(
            "Turn {turn}, as {name} saw it.", turn=self.view.turns, name=review.names[seat]
        )

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    @property
    def suggestions_used(self) -> list[Paragraph]:
        """Returns the suggestions that this step reasons from."""
        return [one for one in self.story.in_brief() if one.number in self.step.numbers]

    @property
    def is_at_the_end(self) -> bool:
        return self.at == len(self.steps) - 1

    def move(self, steps: int) -> None:
        self.at = max(0, min(self.at + steps, len(self.steps) - 1))
