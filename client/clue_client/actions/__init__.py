"""All that a person can do at a table."""
