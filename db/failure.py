"""The one failure of the database that everyone must reckon with."""

from dataclasses import dataclass


@dataclass(eq=False)
class StorageFailed(Exception):
    uncertain: bool = False
    """The connection broke during the commit, so the change may or may not be stored."""
