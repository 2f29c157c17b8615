"""The numbered equations: where each is written, computed, shown and tested."""

import re
from collections import Counter
from dataclasses import dataclass

from .book import Book, Page
from .excerpts import excerpts_of
from .problems import Place
from .source import Row

LABEL = re.compile(r"\\label\{([^{}]*)\}")
INDEX_URL = "equations.html"


@dataclass
class Equation:
    label: str
    tex: str
    folder: str
    place: Place  # of the label
    row: Row
    test: Place | None = None
    page: Page | None = None  # the page that references lead to; else they lead to the index
    number: str = ""

    @property
    def anchor(self) -> str:
        return f"eq-{self.label}"

    @property
    def url(self) -> str:
        return f"{self.page.url if self.page else INDEX_URL}#{self.anchor}"

    @property
    def code(self) -> Place:
        return Place(self.place.path, self.row.code[0]) if self.row.code else self.place


def find_equations(book: Book) -> dict[str, Equation]:
    """The equations by label, in the order of their numbers."""
    equations: dict[str, Equation] = {}
    for folder in book.chapters + book.modules:
        for source in book.sources_in(folder):
            for row in source.rows():
                _add_equations(book, folder, row, equations)
        _attach_tests(book, folder, equations)

    # A folder's own page has the first claim on an equation, and sets the order of the numbers.
    by_row: dict[Place, list[Equation]] = {}
    for equation in equations.values():
        by_row.setdefault(equation.row.place, []).append(equation)
    shown = [
        (page, equation)
        for page in book.pages
        for excerpt in excerpts_of(book, page)
        for row in excerpt.rows
        for equation in by_row.get(row.place, [])
    ]
    ordered: dict[str, Equation] = {}
    for page, equation in sorted(shown, key=lambda pair: pair[0].folder != pair[1].folder):
        equation.page = equation.page or page
        ordered[equation.label] = equation
    ordered |= equations
    counts: Counter[str] = Counter()
    for equation in ordered.values():
        counts[equation.folder] += 1
        equation.number = f"{book.mark(equation.folder)}.{counts[equation.folder]}"
    return ordered


def _add_equations(book: Book, folder: str, row: Row, equations: dict[str, Equation]) -> None:
    for formula in re.finditer(r"\$\$(.+?)\$\$", row.commentary, re.DOTALL):
        for position, match in enumerate(LABEL.finditer(row.commentary, *formula.span())):
            label = match[1]
            place = row.place.down(row.commentary.count("\n", 0, match.start()))
            if position > 0:
                book.problems.add(place, "this formula has two labels", "Give each its own $$ … $$")
            elif not re.fullmatch(r"[a-z][a-z0-9_]*", label):
                book.problems.add(place, f"`{label}` cannot name a test", "Write it in snake_case")
            elif label in equations:
                fault = f"the label `{label}` is already used at {equations[label].place}"
                book.problems.add(place, fault, "Choose another")
            else:
                equations[label] = Equation(label, LABEL.sub("", formula[1]), folder, place, row)
                if not row.code:
                    fix = "Put the lines that compute it directly under the comment"
                    book.problems.add(place, f"equation `{label}` has no code beside it", fix)


def _attach_tests(book: Book, folder: str, equations: dict[str, Equation]) -> None:
    own = {label: equation for label, equation in equations.items() if equation.folder == folder}
    for source in book.sources_in(f"tests/{folder}"):
        tokens = source.code_tokens if "Equation" in source.text else []
        for index, token in enumerate(tokens[:-4]):
            if token.text == "TEST" and tokens[index + 2].text == "Equation":
                label, place = tokens[index + 4].text, Place(source.path, token.line)
                if label in own:
                    own[label].test = place
                else:
                    fault = f"no equation in {folder} has the label `{label}`"
                    book.problems.add(place, fault, f"Add \\label{{{label}}}, or rename the test")
    for label, equation in own.items():
        if equation.test is None:
            fix = f"Add TEST(Equation, {label}) to tests/{folder}/"
            book.problems.add(equation.place, f"equation `{label}` has no test", fix)
