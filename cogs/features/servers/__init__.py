"""A server's settings, theme, days and seasons."""
