"""The table model: all that one person is shown, with no terminal in it."""
