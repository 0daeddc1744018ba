"""A whole channel against the computer."""
