"""All that a person can do at a table. Each action is declared once, in `catalogue`."""
