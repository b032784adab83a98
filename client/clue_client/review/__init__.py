"""The review of a finished game: who could have known when, how, and what each suggestion did."""

from clue_client.review.findings import Finding, SeatStudy
from clue_client.review.game_review import GameReview, likely_seat
from clue_client.review.hindsight import whole_game
from clue_client.review.walkthrough import Walkthrough

__all__ = ["Finding", "GameReview", "SeatStudy", "Walkthrough", "likely_seat", "whole_game"]
