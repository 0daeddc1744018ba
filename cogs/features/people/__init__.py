"""A person's preferences, and who may not play whom."""
