"""The front ends, which draw the table model and read a person's input."""
