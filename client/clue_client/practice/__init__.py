"""What a person does to get better at the game: the first lesson, puzzles and a rating."""
