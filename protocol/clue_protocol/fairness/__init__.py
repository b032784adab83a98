"""Proof that a game was fair. docs/programmers/proof.md gives the whole construction."""
