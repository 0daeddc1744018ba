"""The front door: /play, and the welcome."""
