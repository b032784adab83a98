"""Line mode: the game as lines of text, for screen readers and plain terminals."""
