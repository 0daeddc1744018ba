"""The buttons that turn a screen's pages."""

from collections.abc import Callable

from bot.text import msg
from cogs.kit.controls import Control
from cogs.kit.screen import Button


def pager(page: int, pages: int, to: Callable[[int, str], Control]) -> list[Button]:
    """Previous and Next, or nothing if there is one page. Pages count from 0.

    ``to`` is given a page, and the ``SLOT`` of the button that leads there.
    """
    turns = (msg("Previous"), "previous", page - 1), (msg("Next"), "next", page + 1)
    return [
        Button(label, to(max(target, 0), slot), enabled=0 <= target < pages)
        for label, slot, target in turns
        if pages > 1
    ]
