"""Decides what each intent does. It does no I/O, and is handed its clock and its randomness."""
