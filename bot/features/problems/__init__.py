"""Positions that people post for others to solve."""
