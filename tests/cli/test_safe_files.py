"""The commands keep their files private, trust no damaged book, and write only real JSON."""

import json
import os
import shutil

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.engine import books


def test_backups_and_copies_are_private(migrated_sqlite, tmp_path):
    runner = CliRunner(env={"NTTBOT_DATABASE__URL": migrated_sqlite})
    umask = os.umask(0o022)
    try:
        runner.invoke(main, ["backup", str(tmp_path / "new/backup")])
        runner.invoke(main, ["copy", migrated_sqlite, str(tmp_path / "new/copy")])
    finally:
        os.umask(umask)
    modes = {path.name: path.stat().st_mode & 0o777 for path in (tmp_path / "new").iterdir()}
    assert modes == {"backup": 0o600, "copy": 0o600}


def test_every_shipped_book_is_checked():
    assert {path.name for path in books.FOLDER.glob("*.book")} == set(books.SHIPPED)
    assert books.unusable_books() == []


@pytest.mark.parametrize("command", ["run", "demo", "check", "solve", "play"])
def test_a_damaged_book_is_refused(tmp_path, monkeypatch, command):
    monkeypatch.setattr(books, "FOLDER", shutil.copytree(books.FOLDER, tmp_path / "books"))
    book = books.FOLDER / "tactix-game-1-wins.book"
    book.write_bytes(book.read_bytes()[:-1])
    result = CliRunner().invoke(main, [command, "--help"])
    assert result.exit_code == 1
    assert str(book) in result.stderr and "Install nttbot again" in result.stderr


def test_a_kept_number_that_json_lacks_comes_back_as_null():
    line = '{"game": "nim", "board": "1", "id": [NaN, {"a": -Infinity}, 1e999, 0.5, "NaN"]}'
    result = CliRunner().invoke(main, ["solve", "--jsonl", "--keep", "id"], input=line)
    assert json.loads(result.stdout)["id"] == [None, {"a": None}, None, 0.5, "NaN"]
