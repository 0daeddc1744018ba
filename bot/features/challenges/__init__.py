"""Starting a match: challenges, rematches and the computer."""
