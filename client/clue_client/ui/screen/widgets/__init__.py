"""The parts that screens and dialogs are built from: a canvas, keys, forms and fields."""
