"""Proof that a game was fair. docs/fairness.md gives the whole construction."""
