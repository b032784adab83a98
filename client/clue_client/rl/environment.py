"""The AEC environment: one agent a seat, taking turns as the game asks them."""

from collections.abc import Mapping
from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from clue_client.arena.stepping import Game
from clue_client.rl.actions import ACTIONS
from clue_client.rl.observations import observation_of
from clue_protocol.errors import Refusal
from clue_protocol.view import View
from clue_protocol.wire.events import seen_by
from clue_protocol.wire.messages import Waiting


def env(seats: int = 3, **options: Any) -> Any:
    """Returns a PettingZoo AEC environment with action masks, for `max_turns` and any option."""
    return OrderEnforcingWrapper(ClueEnv(seats, **options))


class ClueEnv(AECEnv):  # type: ignore[misc]
    """Clue for PettingZoo. At the end the winner gets 1 and each other seat -1.

    A game that passes `max_turns` is truncated, with no reward.
    """

    metadata: Mapping[str, Any] = {
        "name": "clue_v0",
        "render_modes": [],
        "is_parallelizable": False,
    }

    def __init__(
        self, seats: int = 3, max_turns: int = 1000, render_mode: None = None, **options: Any
    ) -> None:
        super().__init__()
        if render_mode is not None:
            raise ValueError("This environment has no render mode.")
        self.render_mode, self._max_turns, self._options = None, max_turns, options
        self._seeds = Random()
        self.game = Game(seats, **options)
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        shape = observation_of(self.game.view(0))["observation"].shape
        self.action_spaces = {
            agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, shape, np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deals. A seed decides this game and those of later resets."""
        if seed is not None:
            self._seeds.seed(index(seed))
        self.agents = list(self.possible_agents)
        self.game = Game(len(self.agents), self._seeds.getrandbits(128), **self._options)
        self._views: list[View] = [self.game.view(seat) for seat in range(len(self.agents))]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._ask_next()

    def observe(self, agent: str) -> dict[str, Any]:
        return observation_of(self._views[self.possible_agents.index(agent)])

    def step(self, action: int | None) -> None:
        """Plays an action. One that the mask rules out raises `Refusal`, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= index(action) < len(ACTIONS):
            raise Refusal("malformed", f"An action is a number from 0 to {len(ACTIONS) - 1}.")
        events = self.game.play(ACTIONS[action])
        for seat, view in enumerate(self._views):
            for event in seen_by(seat, events):
                view.apply(event)
        if self.game.waiting is None:
            for seat, agent in enumerate(self.agents):
                self.rewards[agent] = 1 if seat == self.game.winner else -1
                self.terminations[agent] = True
            self._accumulate_rewards()
            return
        if self._views[0].turns > self._max_turns:
            self.truncations = dict.fromkeys(self.agents, True)
        self._ask_next()

    def render(self) -> None:
        """Draws nothing: `game.view(seat)` has all that a seat has seen."""

    def close(self) -> None:
        """Does nothing, as the environment holds nothing that must be freed."""

    def _ask_next(self) -> None:
        seat, prompt = self.game.waiting, self.game.prompt
        assert seat is not None and prompt
        self.agent_selection = self.possible_agents[seat]
        for view in self._views:
            view.apply(Waiting(seat))
        self._views[seat].apply(prompt)
