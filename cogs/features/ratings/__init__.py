"""Ratings, leaderboards, statistics and history."""
