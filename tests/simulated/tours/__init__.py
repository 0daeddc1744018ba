"""Each module has a ``tour(world, shot)`` that visits its screens, for the screenshots."""
