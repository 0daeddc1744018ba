"""What screens and commands are made of. Nothing here sends anything."""
