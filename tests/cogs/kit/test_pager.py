import pytest

from cogs.kit.pager import pager


@pytest.mark.parametrize(
    ("page", "pages", "buttons"),
    [
        (0, 1, []),
        (0, 2, [("0 previous", False), ("1 next", True)]),
        (1, 3, [("0 previous", True), ("2 next", True)]),
        (2, 3, [("1 previous", True), ("3 next", False)]),
    ],
)
def test_a_page_leads_only_to_its_neighbours(page, pages, buttons):
    row = pager(page, pages, lambda to, slot: f"{to} {slot}")
    assert [(button.control, button.enabled) for button in row] == buttons
