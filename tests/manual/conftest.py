from tests.cogs.conftest import world, world_url

__all__ = ["world", "world_url"]
