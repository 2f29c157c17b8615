"""Builds the site, from running the chapters to checking the finished pages."""

import re
import shutil
from pathlib import Path

from .api import document_modules
from .book import Book, Kind
from .context import Context, Woven
from .doxygen import DOCS, run_doxygen
from .edition import Edition
from .equations import find_equations
from .excerpts import check_excerpts
from .frame import Contents, article, frame_parts
from .front import weave_front
from .indexes import weave_equations, weave_notation
from .listing import Listings
from .maths import Typesetter
from .names import Names
from .notation import read_notation
from .pages import weave_page, weave_source
from .problems import Problems
from .reference import weave_reference
from .results import gather_results
from .search import search_index
from .verify import check_code, check_links, read_pages


def build_site(root: Path, edition: Edition | None = None) -> Problems:
    book = Book(root)
    book.work.mkdir(parents=True, exist_ok=True)
    context = _study(book, edition or Edition())
    contents, pages = _weave(context)

    # The old site stays readable until the new one is whole.
    draft = book.work / "site"
    shutil.rmtree(draft, ignore_errors=True)
    shutil.copytree(DOCS / "theme", draft / "theme", ignore=shutil.ignore_patterns("*.html"))
    _render(context, contents, pages, draft)
    finished = read_pages(draft)
    searchable = {p.url: finished[p.url] for p in pages if p.searchable and p.url in finished}
    (draft / "search-index.js").write_text(search_index(searchable), encoding="utf-8")
    check_code(book, finished)
    check_links(book, draft, finished, context.links)
    shutil.rmtree(book.build / "site", ignore_errors=True)
    draft.rename(book.build / "site")
    return book.problems


def _study(book: Book, edition: Edition) -> Context:
    check_excerpts(book)
    results = {page: gather_results(book, page) for page in book.pages}
    for guide in book.pages_of(Kind.GUIDE):
        results[guide].elsewhere = [results[page] for page in book.pages_of(Kind.CHAPTER)]
    typesetter = Typesetter(book.work / f"formulas-{edition.language}.json")
    api = document_modules(book, typesetter)
    names = Names(book, api)
    notation = {page: read_notation(book, page) for page in book.pages}
    equations = find_equations(book)
    return Context(
        book, edition, typesetter, results, notation, equations, api, names, Listings(names)
    )


def _weave(context: Context) -> tuple[Contents, list[Woven]]:
    book = context.book

    def written(kind: Kind) -> list[tuple[str, Woven]]:
        return [(page.mark, weave_page(context, page)) for page in book.pages_of(kind)]

    contents = {
        "Chapters": written(Kind.CHAPTER),
        "Inside the modules": written(Kind.LESSON),
        "Look it up": [
            *written(Kind.GUIDE),
            ("", weave_notation(context)),
            ("", weave_equations(context)),
        ],
        "Manual": written(Kind.MANUAL),
        "Reference": [("", weave_reference(context, folder)) for folder in book.modules],
    }
    pages = [weave_front(context), *(page for part in contents.values() for _, page in part)]
    context.linked_sources.update(
        s.path for f in book.chapters + book.modules for s in book.sources_in(f)
    )
    return contents, pages + [
        weave_source(context, path) for path in sorted(context.linked_sources)
    ]


def _render(context: Context, contents: Contents, pages: list[Woven], site: Path) -> None:
    inputs = {page.url: article(page) for page in pages}
    inputs["pages.dox"] = "".join(
        f"/** {_page_command(page)}\n\\htmlinclude[block] {page.url}\n*/\n" for page in pages
    )
    rendered = run_doxygen(context.book.work / "pages", inputs)
    frames = {page.url: frame_parts(context, contents, page) for page in pages}
    context.typesetter.typeset(context.book.problems)
    for page in pages:
        file = rendered.html / page.url
        text = file.read_text(encoding="utf-8") if file.is_file() else ""
        if "</article>" in text:
            finished = context.typesetter.fill(_fill_frame(text, frames[page.url]))
            (site / page.url).write_text(finished, encoding="utf-8")
        else:
            said = "; ".join(warning for _, warning in rendered.warnings) or "nothing"
            context.book.problems.add(
                page.origin, f"Doxygen did not write {page.url}", f"It said: {said}"
            )
    for address, content in context.files.items():
        (site / address).parent.mkdir(parents=True, exist_ok=True)
        (site / address).write_bytes(
            content.encode() if isinstance(content, str) else content.read_bytes()
        )


def _page_command(page: Woven) -> str:
    name = page.url.removesuffix(".html")
    return "\\mainpage" if name == "index" else f"\\page {name} {name}"


def _fill_frame(text: str, parts: dict[str, str]) -> str:
    """Fills in Doxygen's header and footer, and leaves out the boxes that it puts between them."""
    header, _, rest = text.partition("<!-- body -->")
    body = rest[rest.index("<article") : rest.rindex("</article>")] + "</article>"
    footer = rest.rpartition("<!-- footer -->")[2]
    header, footer = (re.sub(r"@(\w+)@", lambda m: parts[m[1]], half) for half in (header, footer))
    return header + body + footer
