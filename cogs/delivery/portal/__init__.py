"""The bot's application in Discord: its settings, its commands, and a trial of a channel."""
