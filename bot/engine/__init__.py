"""Solvers, levels, review and puzzles, and the executor they run in."""
