"""The Chinese edition's side files: what is in them, and what happens when they fall behind."""

import polib
import pytest
from tiny_book import CATALOGUE, PAGE, STEPS

CHINESE = "zh/01-mean.html"


def entries(book):
    return {entry.msgid: entry for entry in polib.pofile(book.root / CATALOGUE)}


def test_a_catalogue_holds_prose_and_nothing_else(sound_book):
    assert list(entries(sound_book)) == [
        "The mean",
        "One number stands for many.",
        "The idea",
        r"Add the $n$ numbers with `lsq::total`, and divide, as \eqref{mean} says.",
        "Share the total out.",
        "Results",
        "The mean is {{mean}}. See [the lesson](../../modules/sums/page.md#adding-up).",
        "Three dots in a row.",
    ]


def test_the_editions_share_figures_and_anchors(sound_book):
    page = sound_book.page(CHINESE)
    assert '<html lang="zh-Hans">' in page
    assert '<h2 id="the-idea">译 The idea' in page
    assert 'src="../figures/01-mean/default-dots.1.svg"' in page
    assert 'alt="译 Three dots in a row."' in page
    assert not (sound_book.root / "build/site/zh/figures").exists()


def test_new_line_breaks_and_a_new_formula_need_no_translator(book):
    book.edit(PAGE, "`lsq::total`,\nand divide,", "\n`lsq::total`, and divide,")
    book.edit(STEPS, r"\bar x", "m")
    assert book.docs("--strict").returncode == 0


def test_a_display_formula_inside_a_paragraph_exists_once(book):
    book.edit(PAGE, "One number stands for many.", "One number, $$ z^7 $$ say, stands for many.")
    book.translate_all()
    assert "z^7" not in book.read(CATALOGUE)
    assert book.docs("--strict").returncode == 0
    assert "<mi>z</mi><mn>7</mn>" in book.page(CHINESE)


def test_a_changed_passage_is_named_and_shown_in_english(book):
    book.edit(STEPS, "the total out.", "the total out evenly.")
    done = book.docs()
    assert done.returncode == 0
    assert f"{STEPS}:5: warning: “Share the total out evenly.” is new or has changed" in done.stderr
    assert "<p>Share the total out evenly." in book.page(CHINESE)
    assert "译 The idea" in book.page(CHINESE)

    book.translate("01-mean")
    entry = entries(book)["Share the total out evenly."]
    assert (entry.msgstr, entry.fuzzy) == ("译 Share the total out.", True)
    assert entry.previous_msgid == "Share the total out."
    done = book.docs("--strict")
    assert done.returncode == 1
    assert "remove `#, fuzzy`" in done.stderr
    assert "<p>Share the total out evenly." in book.page(CHINESE)


def test_a_translation_outlives_the_absence_of_its_passage(book):
    before = book.read(CATALOGUE)
    book.edit(PAGE, "## Results", "## 1")
    assert "no page has “Results”" in book.translate("--check").stderr
    book.translate()
    book.edit(PAGE, "## 1", "## Results")
    book.translate()
    assert book.read(CATALOGUE) == before


def test_a_page_with_no_catalogue_is_reported_in_one_line(book):
    (book.root / CATALOGUE).unlink()
    done = book.docs("--strict")
    assert done.returncode == 1
    assert [line.partition(",")[0] for line in done.stderr.splitlines()] == [
        f"{CATALOGUE}:1: error: this file is missing"
    ]
    assert "<p>Share the total out." in book.page(CHINESE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"译 Results"', '""', "translate “Results”"),
        ("译 Add the $n$", "译 Add the $m$", "lacks the formula $n$"),
        ("译 Add the $n$ numbers with `lsq::total`", "译 $n$", "lacks the code `lsq::total`"),
        ("译 The mean is {{mean}}.", "译 2.125", "lacks the result {{mean}}"),
        ("译 The mean is {{mean}}. See [", "译 {{mean}} ", "lacks the link"),
        ("译 Results", "这叫**“结果”**吧", "shows a bare *"),
        ("译 Results", "<b>结果", "does not close its <b>"),
        ("译 Results", '结果"\n结果"', "this is not gettext syntax"),
    ],
)
def test_a_faulty_translation_is_named_without_a_build(book, old, new, message):
    book.edit(CATALOGUE, old, new)
    done = book.translate("--check", CATALOGUE)
    assert done.returncode == 1
    assert done.stderr.startswith(f"{CATALOGUE}:")
    assert message in done.stderr
    assert not (book.root / "build/site").exists()


def test_a_translation_may_reorder_and_use_tags(book):
    old = r"译 Add the $n$ numbers with `lsq::total`, and divide, as \\eqref{mean} says."
    book.edit(CATALOGUE, old, r"按\\eqref{mean}，用 `lsq::total` <b>“加”</b> $n$ 个数，见 `<i>`。")
    assert book.docs("--strict").returncode == 0
    assert "<b>“加”</b>" in book.page(CHINESE)


def test_a_phrase_that_loses_its_placeholder_falls_back_to_english(book):
    book.edit("docs/zh/interface.po", "译 Chapter {mark}", "第 {number} 章")
    done = book.docs("--strict")
    assert done.returncode == 1
    assert "lacks the mark {mark}" in done.stderr
    assert '<p class="kicker">Chapter 1</p>' in book.page(CHINESE)


def test_an_update_leaves_a_file_that_it_cannot_read_alone(book):
    book.edit(CATALOGUE, "msgid", "msgdi")
    before = book.read(CATALOGUE)
    assert book.translate("01-mean").returncode == 2
    assert book.read(CATALOGUE) == before


def test_an_unknown_name_lists_the_known_ones(book):
    done = book.translate("01-means")
    assert done.returncode == 2
    assert "module-sums" in done.stderr
