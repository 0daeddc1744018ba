"""A match as messages."""
