"""Telling players what has happened while they were not looking."""
