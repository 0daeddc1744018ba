from random import Random

import pytest

from bot.engine.tactix import table
from tests.engine.tactix.oracle import TAKINGS, name, some_chips


@pytest.mark.parametrize("taking", TAKINGS, ids=name)
def test_plain_python_fills_a_table_just_as_the_kernel_does(taking, monkeypatch):
    boards = [some_chips(count, Random(count)) for count in (1, 4, 9, 14, 17)] + [0x3FFFF]
    plain = [table.Table(taking, chips)._won.tobytes() for chips in boards]
    monkeypatch.setattr(table, "SMALL_CHIPS", 0)
    assert plain == [table.Table(taking, chips)._won.tobytes() for chips in boards]
