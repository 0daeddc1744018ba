"""A fourth game, which the source knows nothing of. ``conftest.py`` registers it."""
