"""What an install without constraints.txt may choose."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.parametrize(
    ("name", "version"),
    [("aiohttp", "3.12.1"), ("aiohttp", "3.12.5"), ("numba", "0.69")],
    ids=["yanked aiohttp", "later yanked aiohttp", "untried numba"],
)
def test_a_release_that_is_withdrawn_or_untried_is_not_allowed(name, version):
    everywhere = [r for r in map(Requirement, PROJECT["dependencies"]) if not r.marker]
    (requirement,) = [r for r in everywhere if r.name == name]
    assert version not in requirement.specifier
