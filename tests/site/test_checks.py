"""Each check of `./book docs --strict` fails on a planted fault, and says where it is."""

import shutil

import pytest
from tiny_book import CHECKOUT, MODULE, PAGE, PROGRAM, STEPS, TEST

LAST = "@output Result"

# name: the file, a text in it, what replaces that, and what the build must then say
FAULTS = {
    "chapter statement without commentary": (
        STEPS, "n);\n}\n", "n);\n}\n\ndouble twice(double x) {\n  return 2 * x;\n}\n",
        f"{STEPS}:13: error: this statement computes something but has no commentary",
    ),
    "pulled statement without commentary": (
        MODULE, "= 0;\n  for", "= 0;\n\n  for",
        f"{MODULE}:11: error: this statement computes something but has no commentary",
    ),
    "formula far from its code": (
        STEPS, "  return", "  ++n;\n  --n;\n  ++n;\n  return",
        f"{STEPS}:5: error: this formula stands over 7 lines",
    ),
    "commentary over too much code": (
        MODULE, "  return", "  sum += 0;\n" * 11 + "  return",
        f"{MODULE}:8: error: this commentary stands over 15 lines",
    ),
    "equation without a test": (
        TEST, "TEST", "// TEST", f"{STEPS}:6: error: equation `mean` has no test",
    ),
    "test without an equation": (
        TEST, "{}", "{}\nTEST(Equation, median) {}", f"{TEST}:2: error: no equation in",
    ),
    "equation without code": (
        STEPS, "$$\ndouble", "$$\n\n//| The mean.\ndouble", "equation `mean` has no code beside it",
    ),
    "label used twice": (
        MODULE, "each.", "each.\n  //| $$ s \\label{mean} $$", "the label `mean` is already used",
    ),
    "label in a page": (
        PAGE, LAST, "$$ n \\label{count} $$", f"{PAGE}:23: error: a \\label is allowed only",
    ),
    "unknown equation": (PAGE, "eqref{mean}", "eqref{means}", f"{PAGE}:10: error: no equation has"),
    "bad LaTeX": (STEPS, "\\frac", "\\farc", f"{STEPS}:6: error: this formula does not typeset"),
    "bad LaTeX in the reference": (
        MODULE, "$n$", "$n^$", f"{MODULE}:6: error: this formula does not typeset",
    ),
    "raw LaTeX": (PAGE, "the $n$", "the \\eta", f"{PAGE}:9: error: `\\eta` would show as raw"),
    "dead link": (PAGE, "sums/page.md", "sum/page.md", f"{PAGE}:21: error: the link to"),
    "dead anchor": (PAGE, "#adding-up", "#adding", "page.md#adding is dead"),
    "dead image": (PAGE, LAST, "![Dots](dots.png)", "the link to dots.png is dead"),
    "image from the network": (
        PAGE, LAST, "![Dots](https://example.invalid/a.png)", "this image would need the network",
    ),
    "dead name": (PAGE, "lsq::total", "lsq::sum", "there is no `lsq::sum` to link to"),
    "dead name in an example": (
        PAGE, LAST, "```cpp\nlsq::sum(x, 3);\n```", f"{PAGE}:24: error: there is no `lsq::sum`",
    ),
    "figure that is not drawn": (PAGE, "@figure dots", "@figure bars", "draws no bars.svg"),
    "figure that is not SVG": (PROGRAM, '30"/>', '30">', "dots.svg is not SVG"),
    "figure without alt text": (PAGE, " | Three dots in a row.", "", "this figure has no alt text"),
    "pulled function that is gone": (
        "modules/sums/page.md", "cppm total", "cppm sum", f"{MODULE} has no `sum`",
    ),
    "undocumented export": (
        MODULE, "/// Adds $n$ numbers.\n", "", f"{MODULE}:6: error: the export `total` is undoc",
    ),
    "undocumented member": (
        MODULE, "\n\n}", "\n\n/// Two.\nstruct Pair {\n  int first;\n};\n}",
        f"{MODULE}:16: error: the export `first` is undocumented",
    ),
    "undocumented module": (MODULE, "/// Sums of numbers.\n", "", "this module is undocumented"),
    "typed result": (PAGE, "is {{mean}}", "is 2.126", f"{PAGE}:21: error: 2.126 is typed in"),
    "result that nothing quotes": (PAGE, "{{mean}}", "{{median}}", "quotes `median`"),
    "line no longer printed": (PROGRAM, "mean =", "average =", f"{PAGE}:5: error: no line that"),
    "section no longer printed": (PROGRAM, "Result", "Outcome", "prints no section “Result”"),
    "program that crashes": (PROGRAM, ">dots.svg", ">dots.svg\nkill -SEGV $$", "Segmentation"),
    "run that should fail": (PAGE, LAST, "@run bad (fails) --rows 0", "--rows 0` succeeded"),
    "notation for no variable": (PAGE, "`n` |", "`count` |", "has no variable `count`"),
    "unknown directive": (PAGE, "@output", "@outptu", f"{PAGE}:23: error: there is no @outptu"),
}  # fmt: skip


def assert_fails(book, message):
    done = book.docs("--strict")
    assert done.returncode == 1
    assert message in done.stderr


@pytest.mark.parametrize("name", FAULTS)
def test_planted_fault(book, name):
    path, old, new, message = FAULTS[name]
    book.edit(path, old, new)
    assert_fails(book, message)
    assert "Share the total out" in book.page()


@pytest.mark.parametrize("path", [PAGE, "modules/sums/page.md", "docs/reading-guide.md"])
def test_missing_page(book, path):
    (book.root / path).unlink()
    assert_fails(book, f"{path}:1: error: this page is missing")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (r"sed -i.old 's/  \* (/    (/'", f"{STEPS}:9: error: 01-mean.html shows this line as"),
        ("rm", "Doxygen did not write 01-mean.html"),
    ],
)
def test_page_damaged_in_rendering(book, damage, message):
    """Doxygen can drop a line's leading `*`, or a whole page, and still exit with 0."""
    page = "html/01-mean.html"
    script = f"#!/bin/sh\n'{shutil.which('doxygen')}' \"$@\"\n[ ! -f {page} ] || {damage} {page}\n"
    book.write("tools/doxygen", script)
    (book.root / "tools/doxygen").chmod(0o755)
    book.environment["PATH"] = f"{book.root / 'tools'}:{book.environment['PATH']}"
    assert_fails(book, message)


def test_a_new_result_reaches_the_prose_of_both_editions(book):
    book.edit(PROGRAM, "2.125", "7.375")
    assert book.docs("--strict").returncode == 0
    assert "<p>The mean is 7.375." in book.page()
    assert "<p>译 The mean is 7.375." in book.page("zh/01-mean.html")


def test_a_typed_result_fails_once_the_program_prints_another(book):
    book.edit(PAGE, "is {{mean}}", "is 2.125")
    book.translate_all()
    assert book.docs("--strict").returncode == 0
    book.edit(PROGRAM, "2.125", "7.375")
    assert_fails(book, "2.125 is typed in")


def test_an_equation_links_to_its_line_and_its_test(sound_book):
    for name in ("01-mean.html", "equations.html"):
        assert "source-chapters-01-mean-steps-cppm.html#L7" in sound_book.page(name)
        assert "source-tests-chapters-01-mean-mean-test-cpp.html#L1" in sound_book.page(name)


def test_a_name_in_code_links_to_what_doxygen_says_of_it(sound_book):
    link = '<a href="reference-sums.html#total" title="Adds n numbers.">total</a>'
    assert link in sound_book.page()
    assert "Adds <span" in sound_book.page("reference-sums.html").partition('id="total"')[2]


def test_a_call_of_a_chapter_s_own_function_links_to_its_source(book):
    book.edit(STEPS, "n);\n}\n", "n);\n}\n\n//| Again.\ndouble again() { return mean(0, 0); }\n")
    book.docs()
    assert '<a href="source-chapters-01-mean-steps-cppm.html#L7">mean</a>(' in book.page()


def test_printed_text_stays_text(book):
    book.edit(PROGRAM, "2.125", '2.125 <script src="x.js"> @title@')
    assert book.docs("--strict").returncode == 0
    assert '&lt;script src="x.js"&gt; @title@' in book.page("zh/01-mean.html")


def test_without_strict_a_fault_only_warns(book):
    book.edit(PROGRAM, "echo 'mean", "exit 3; echo 'mean")
    done = book.docs()
    assert done.returncode == 0
    assert "warning: `./book run 1` exited with status 3" in done.stderr
    assert "The mean is …" in book.page()


def test_a_program_that_the_configuration_leaves_out_loses_only_its_output(book):
    book.write("build/chapters.txt", "")
    assert book.docs().returncode == 0
    assert "Share the total out" in book.page()
    assert "2.125" not in book.page()
    assert_fails(book, "LSQ_ARROW is off")


def test_a_chapter_that_stops_compiling_shows_no_old_output(book):
    """Through `./book` itself, with a build whose compiler is the shell's syntax check."""
    for name in ("book", "environment.yml", "CMakePresets.json"):
        shutil.copy(CHECKOUT / name, book.root)
    for name in ("environments", "docs/weave", "docs/tutor", "docs/theme"):
        shutil.copytree(CHECKOUT / name, book.root / name)
    shutil.copy(CHECKOUT / "docs/Doxyfile", book.root / "docs")
    for name, file in (("core", "environment.yml"), ("docs", "environments/docs.yml")):
        prefix = book.root.resolve() / ".toolchain" / name  # The tools are on the PATH already.
        book.write(f".toolchain/{name}/.stamp", f"{prefix}\n{book.read(file)}")
    (book.root / PROGRAM).rename(book.root / "mean.sh")
    book.write(
        "CMakeLists.txt",
        """cmake_minimum_required(VERSION 3.28)
        project(tiny NONE)
        add_custom_target(01-mean COMMAND sh -n ../mean.sh COMMAND cp ../mean.sh bin/01-mean)""",
    )
    assert book.run(book.root / "book", "docs").stderr == ""
    assert "The mean is 2.125" in book.page()

    book.edit("mean.sh", "echo", "if echo")
    done = book.run(book.root / "book", "docs")
    assert done.returncode == 0
    assert "01-mean is not built" in done.stderr
    assert "The mean is …" in book.page()
