"""How much a piece of text should stand out. Each front end gives these its own colours."""

from typing import Literal

Tone = Literal["", "dim", "strong", "heading", "accent", "good", "bad", "rule", "own"]
TonedText = tuple[Tone, str]
