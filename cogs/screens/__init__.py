"""What each message looks like. A screen is drawn from values, and sends nothing."""
