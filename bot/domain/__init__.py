"""Matches, players, themes and ratings as plain values."""
