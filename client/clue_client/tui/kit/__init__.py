"""What any screen is made of: a canvas, layers with keys, and a few widgets."""
