"""Carries out one person's actions, typed or chosen, and says what a front end is to do next."""

import difflib
from inspect import isawaitable, iscoroutinefunction

from clue_client.actions.action import Action, Actor, Reply, Where
from clue_client.actions.catalogue import ACTIONS, find_action, your_move
from clue_client.actions.offers import Offer
from clue_client.actions.practice import answer_coach
from clue_client.actions.typed_language import english_arguments, english_word
from clue_protocol.errors import ClueError
from clue_protocol.phrases import joined, msg
from clue_protocol.text import quoted
from clue_protocol.wire.intents import Intent

LONGEST_COMMAND = 5000


class Dispatcher(Actor):
    """Turns a typed line, or an offer that was chosen, into a `Reply`. It sends nothing itself."""

    async def run(self, line: str) -> Reply:
        if len(line) > LONGEST_COMMAND:
            return Reply(
                [msg("A command can have at most {most:,} characters.", most=LONGEST_COMMAND)]
            )
        word, typed = [*line.strip().removeprefix(":").split(None, 1), "", ""][:2]
        word = english_word(word, self.translate)
        if self.model.coach and (reply := answer_coach(word, self.model)):
            return reply
        if not word:
            return Reply([your_move(self.model)] if self.view.prompt else [])
        if not (action := find_action(word)):
            return Reply([self._no_such_command(word)])
        try:
            return await self._carry_out(action, english_arguments(typed, action, self.model))
        except ClueError as error:
            return Reply([str(error)])

    async def choose(self, offer: Offer) -> Reply:
        if offer.target:
            return await self._sending(offer.action, offer.target.intent)
        return await self.run(offer.action.word)

    def _no_such_command(self, word: str) -> str:
        known = {*ACTIONS, *(self.translate(it.word_to_type) for it in ACTIONS.values())}
        advice = msg("Type help, or say TEXT to chat with the whole table.")
        if near := difflib.get_close_matches(word[:20].lower(), known, 1, 0.7):
            advice = msg("Did you mean {command}?", command=near[0])
        return joined([msg("There is no command {word}.", word=quoted(word)), advice])

    async def _carry_out(self, action: Action, typed: str) -> Reply:
        if self.model.coach and action.word not in self.model.coach.actions:
            return Reply([msg("That is for a real game. Type help for what you can do here.")])
        # A move that is spelt out goes to the referee, whose refusal is the more exact.
        is_spelt_out = typed and Where.AS_MOVE in action.shown
        if (why_not := action.why_not) and not (is_spelt_out or action.is_offered(self.model)):
            return Reply([why_not(self.view) if callable(why_not) else why_not])
        if sends := action.sends:
            intent = sends(typed, self.view) if callable(sends) else sends
            return await self._sending(action, intent)
        assert action.answers
        answer = action.answers(typed, self)
        if isawaitable(answer):
            answer = await answer
        return answer if isinstance(answer, Reply) else Reply(answer)

    async def _sending(self, action: Action, intent: Intent) -> Reply:
        # There is no need to ask about what the referee is sure to refuse.
        asked = action.confirmation(intent, self.model) if action.when(self.model) else None
        cause = self._cause(action, intent)
        if isawaitable(asked):
            asked = await asked
        if not asked:
            return Reply(intent=intent)
        return Reply(
            intent=asked.instead or intent,
            question=asked.question,
            yes=asked.yes,
            further=asked.further,
            still_applies=lambda: self._cause(action, intent) == cause,
            afterwards=[asked.further.advice] if asked.further else (),
            unasked=None if asked.asks_scripts else intent,
        )

    def _cause(self, action: Action, intent: Intent) -> object:
        """Returns the reason for confirming an intent. The question closes if that changes."""
        if not action.when(self.model):
            return None
        if action.targets:
            return any(target.intent == intent for target in action.targets(self.model))
        # A confirmation that must be awaited is too slow to work out again at every drawing.
        return iscoroutinefunction(action.confirm) or action.confirmation(intent, self.model)
