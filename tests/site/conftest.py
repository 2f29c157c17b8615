import shutil

import pytest
from tiny_book import TinyBook


@pytest.fixture(scope="session")
def sound_book(tmp_path_factory):
    """Built once, so that each copy of it starts with its formulas typeset."""
    book = TinyBook(tmp_path_factory.mktemp("sound"))
    book.create()
    done = book.docs("--strict")
    assert (done.returncode, done.stderr) == (0, "")
    return book


@pytest.fixture
def book(sound_book, tmp_path):
    root = tmp_path / "a book"
    shutil.copytree(sound_book.root, root, ignore=shutil.ignore_patterns("site", "pages-*"))
    return TinyBook(root)
