"""A game's rules, commands and history."""
