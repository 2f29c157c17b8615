"""What `@live` puts on a page, with and without --live, and the faults that it reports."""

import pytest
from tiny_book import PAGE, STEPS

FIGURE = "@figure dots | Three dots in a row.\n"
EXPERIMENTS = "docs/live/experiments.toml"
DOTS = """[dots]
title = "More dots"
controls = [{ name = "n", label = "How many", range = [1, 9], start = 3 }]
states = { fine = "There are {n}." }
code = { file = "chapters/01-mean/steps.cppm", lines = [["return", "n = {n}"]] }
"""


@pytest.fixture
def live_book(book):
    book.write(EXPERIMENTS, DOTS)
    book.edit(PAGE, FIGURE, f"{FIGURE}\n@live dots\n@try Add a dot.\n@notice The mean moves.\n")
    book.translate_all()
    return book


def test_the_plain_site_keeps_the_figure_and_needs_no_engine(live_book):
    assert live_book.docs("--strict").returncode == 0
    page = live_book.page()
    assert 'alt="Three dots in a row."' in page
    assert "Add a dot." not in page and "engine.js" not in page


def test_the_live_site_has_every_word_translated(live_book):
    live_book.write("build/live/bin/engine.js", "")
    assert live_book.docs("--live", "--strict").returncode == 0
    page = live_book.page("zh/01-mean.html")
    for words in ("More dots", "How many", "There are <span", "Add a dot.", "Reset"):
        assert f"译 {words}" in page


@pytest.mark.parametrize(
    ("path", "old", "new", "message"),
    [
        (PAGE, "@live dots", "@live dot", "there is no experiment `dot`"),
        (PAGE, FIGURE, "", "this experiment has no static figure"),
        (PAGE, "@notice The mean moves.\n", "", "this line should be @notice"),
        (EXPERIMENTS, '"return"', '"yield"', f"{STEPS}:1: error: no line after this one matches"),
        (EXPERIMENTS, "[dots]", "[dots", f"book: {EXPERIMENTS}: Expected ']'"),
    ],
)
def test_a_fault_is_named(live_book, path, old, new, message):
    live_book.edit(path, old, new)
    done = live_book.docs("--strict")
    assert done.returncode != 0 and message in done.stderr
