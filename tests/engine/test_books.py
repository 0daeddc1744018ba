import pytest

from bot.engine.books import FOLDER, VERSION, read_book, write_book

PAYLOAD = bytes(range(256)) * 40


@pytest.fixture
def book(tmp_path):
    path = tmp_path / "new" / "some.book"
    write_book(path, PAYLOAD)
    return path


def test_a_book_reads_back_and_leaves_no_draft(book, caplog):
    assert read_book(book) == PAYLOAD
    assert list(book.parent.iterdir()) == [book]
    assert not caplog.records


def test_a_book_in_another_format_is_refused_with_a_warning(book, monkeypatch, caplog):
    monkeypatch.setattr("bot.engine.books.VERSION", VERSION + 1)
    assert read_book(book) is None
    assert "some.book is damaged or in another format" in caplog.text


def test_a_missing_book_gives_a_warning(tmp_path, caplog):
    assert read_book(tmp_path / "gone.book") is None
    assert "gone.book is missing" in caplog.text


def test_a_change_to_any_byte_or_a_cut_at_any_length_is_noticed(book):
    good = book.read_bytes()
    for at in range(len(good)):
        for bad in (good[:at], good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :]):
            book.write_bytes(bad)
            assert read_book(book) is None


def test_the_shipped_books_take_at_most_8_mb():
    assert 0 < sum(path.stat().st_size for path in FOLDER.iterdir()) <= 8_000_000
