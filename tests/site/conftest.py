import shutil

import pytest
from browsing import DESKTOP, SITE, chromium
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


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser):
    """Opens a page, and fails the test on any console error or request that leaves the site."""
    faults, contexts = [], []

    def note_request(request):
        if not request.url.startswith((SITE.as_uri(), "data:", "blob:")):
            faults.append(request.url)

    def open_page(name, viewport=DESKTOP, **options):
        contexts.append(browser.new_context(viewport=viewport, offline=True, **options))
        page = contexts[-1].new_page()
        page.on("request", note_request)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.goto((SITE / name).as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
