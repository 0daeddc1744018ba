"""What a server's managers do about players and results."""
