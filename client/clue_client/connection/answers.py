"""Tracks which prompts a seat has answered, for scripts, bots and front ends alike."""

from clue_protocol.wire.messages import Prompt


class AnsweredPrompts:
    """Follows each move that names a prompt, from its sending to the referee's reply."""

    def __init__(self) -> None:
        self._pending: list[int] = []
        self._accepted: int | None = None
        self._withheld: Prompt | None = None

    def is_accepted(self, prompt: Prompt) -> bool:
        """Says whether the referee has carried out our answer to this prompt."""
        return prompt.id == self._accepted

    def is_answered(self, prompt: Prompt) -> bool:
        """Says whether our answer to this prompt is accepted, or on its way."""
        return self.is_accepted(prompt) or prompt.id in self._pending

    def sent(self, prompt_id: int) -> None:
        self._pending.append(prompt_id)

    def withhold(self, prompt: Prompt) -> bool:
        """Keeps back a prompt whose answer is on the way, and returns whether it did.

        The server sends the standing prompt again after a reconnection.
        """
        if self.is_accepted(prompt):  # the server has lost our answer, to a restored backup
            self._accepted = None
        if prompt.id not in self._pending:
            return False
        self._withheld = prompt
        return True

    def settle(self, prompt_id: int, accepted: bool) -> Prompt | None:
        """Takes the referee's reply. Returns a withheld prompt that must be asked after all."""
        self._pending.remove(prompt_id)
        if accepted:
            self._accepted = prompt_id
        if self._withheld is None or self._withheld.id != prompt_id:
            return None
        withheld, self._withheld = self._withheld, None
        return None if accepted else withheld
