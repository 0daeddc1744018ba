"""Daily and practice puzzles, and the daily post."""
