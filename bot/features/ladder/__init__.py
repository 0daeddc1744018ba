"""A ladder of eight opponents in each game."""
