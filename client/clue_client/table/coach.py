"""What the table model needs of a coach, who takes the referee's place in a lesson or a puzzle."""

from collections.abc import Collection, Sequence
from typing import Literal, Protocol

from clue_client.table.alerts import Alert
from clue_protocol.wire.messages import Message

Controls = Literal["keys", "typing", "taps"]  # of the full screen, line mode and the page


class Coach(Protocol):
    """Runs a lesson or a puzzle. `practice/` supplies them."""

    title: str
    instruction: str  # what to do now, in place of the model's own banner
    actions: Collection[str]  # the words of the only actions that may be offered
    closing_lines: Sequence[str]  # to print after leaving

    def begin(self, controls: Controls) -> None:
        """Starts, with instructions that name this front end's controls."""

    def alert_for(self, message: Message) -> Alert | None:
        """Returns what the coach has to say at this point among the messages."""

    def hint(self) -> None:
        """Gives the next step."""

    def give_up(self) -> None:
        """Tells the answer."""
