"""Deduction from what one seat knows: by pencil, or exactly, with odds, reasons and hints.

Other packages import only these names. Numpy is imported when deals are first counted.
"""

from clue_client.detective.deck import CLASSIC, Deck
from clue_client.detective.evidence import first_clash
from clue_client.detective.exact import (
    answers_left,
    count_envelopes,
    deduce,
    sample_deal,
    weighted_odds,
)
from clue_client.detective.hints import Hint, best_show, best_suggestions, rate_suggestion
from clue_client.detective.knowledge import (
    CARDS_IN_ROOMS,
    NO_EVIDENCE,
    Fact,
    Holder,
    Knowledge,
    Verb,
    dealt,
)
from clue_client.detective.marks import observed
from clue_client.detective.pencil_rules import RunningPencil, pencil
from clue_client.detective.placing import CountTooLarge
from clue_client.detective.reasons import why
from clue_client.detective.search import fits, searching_for_at_most
from clue_client.detective.sheet import Sheet, WeightedOdds
from clue_client.detective.sheet_text import sheet_lines, sheet_on_screen
from clue_client.detective.steps import Step, deduction_steps, steps_by_rules, steps_to
from clue_client.detective.wording import (
    as_sentence,
    card_name,
    describe_facts,
    narrow_percent,
    percent,
    suggestions,
)

__all__ = [
    "CARDS_IN_ROOMS",
    "CLASSIC",
    "NO_EVIDENCE",
    "CountTooLarge",
    "Deck",
    "Fact",
    "Hint",
    "Holder",
    "Knowledge",
    "RunningPencil",
    "Sheet",
    "Step",
    "Verb",
    "WeightedOdds",
    "answers_left",
    "as_sentence",
    "best_show",
    "best_suggestions",
    "card_name",
    "count_envelopes",
    "dealt",
    "deduce",
    "deduction_steps",
    "describe_facts",
    "first_clash",
    "fits",
    "narrow_percent",
    "observed",
    "pencil",
    "percent",
    "rate_suggestion",
    "sample_deal",
    "searching_for_at_most",
    "sheet_lines",
    "sheet_on_screen",
    "steps_by_rules",
    "steps_to",
    "suggestions",
    "weighted_odds",
    "why",
]
