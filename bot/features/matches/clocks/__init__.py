"""What time does to matches."""
