"""A match, its kinds, series, clocks and results."""
