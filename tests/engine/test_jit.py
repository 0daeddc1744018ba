"""The cache of compiled kernels saves time, and is never needed."""

import errno
import runpy
import sys
from pathlib import Path

import numba
import pytest
from numba.core import caching

SOURCE = """
from bot.engine.jit import kernel

@kernel
def times(number):
    return number * {factor}

@kernel
def scaled(number):
    return times(number)
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Loads the kernel as a new process would. Returns its answer, and whether it was cached."""
    from bot.engine.jit import call

    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setitem(sys.modules, "scaling", type(sys)("scaling"))
    source = tmp_path / "scaling.py"

    def load(factor=3):
        text = SOURCE.format(factor=factor)
        if not source.exists() or source.read_text() != text:
            source.write_text(text)
        scaled = runpy.run_path(str(source), run_name="scaling")["scaled"]
        return call(scaled, 7), bool(scaled.stats.cache_hits)

    return load


def fill_the_disk(patch, suffix):
    def open_unless_full(path, mode):
        if "w" in mode and suffix in Path(path).name:
            raise OSError(errno.ENOSPC, "No space left on device")
        return Path(path).open(mode)

    patch.setattr(caching, "open", open_unless_full, raising=False)


@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:100] + bytes(100) + data[200:],
    ],
    ids=["emptied", "truncated", "zeroed"],
)
def test_a_damaged_cache_is_compiled_anew_and_mended(start, tmp_path, suffix, damage):
    assert start() == (21, False)
    files = list(tmp_path.rglob(f"*{suffix}"))
    assert len(files) == 2
    for file in files:
        file.write_bytes(damage(file.read_bytes()))
    assert [start(), start()] == [(21, False), (21, True)]


@pytest.mark.parametrize("suffix", [".nbi", ".nbc"])
def test_a_full_disk_neither_stops_a_kernel_nor_brings_back_an_old_one(start, monkeypatch, suffix):
    assert start(factor=3) == (21, False)
    with monkeypatch.context() as patch:
        fill_the_disk(patch, suffix)
        assert start(factor=10) == (70, False)
    assert start(factor=10) == (70, False)


def test_with_no_writable_folder_each_start_compiles(start, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr("tempfile.TemporaryFile", refuse)
    assert [start(), start()] == [(21, False), (21, False)]
