"""The courses that teach each game."""
