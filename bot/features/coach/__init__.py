"""Hints, reviews and analysis, and the guard on them."""
