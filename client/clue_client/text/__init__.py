"""Words messages, people and positions as sentences, for every front end."""
