"""Getting a screen to Discord, as an answer or through a channel."""
