"""Builds the site, from running the chapters to checking the finished pages."""

import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .book import Book, Kind
from .chinese import Chinese
from .context import Context, Woven
from .doxygen import DOCS
from .frame import frame_parts
from .front import weave_front
from .indexes import weave_equations, weave_notation
from .pages import weave_page, weave_source
from .problems import Problems
from .reference import weave_reference
from .render import render
from .search import search_index
from .study import study
from .verify import check_code, check_links, read_pages

# From environments/docs.yml. Both are under the SIL Open Font License, which each file states.
FONTS = [
    Path(sys.prefix, "fonts", f"{name}.ttf")
    for name in (
        "IBMPlexSans-Regular",
        "IBMPlexSans-Italic",
        "IBMPlexSans-SemiBold",
        "SourceCodePro-Medium",
        "SourceCodePro-Bold",
    )
]


def build_site(root: Path, live: bool = False) -> Problems:
    book = Book(root, live)
    book.work.mkdir(parents=True, exist_ok=True)
    english = study(book)
    editions = [(english, weave_edition(english))]

    book.problems.ignore_repeats()
    translations = Chinese(root)
    chinese = english.for_edition(translations)
    editions.append((chinese, weave_edition(chinese)))
    for catalogue in translations.catalogues.values():
        catalogue.report(book.problems)
    english.typesetter.typeset(book.problems)

    # The old site stays readable until the new one is whole.
    draft = book.work / "site"
    _copy_shared_files(english, draft)
    with ThreadPoolExecutor() as pool:
        for job in [pool.submit(render, context, pages, draft) for context, pages in editions]:
            job.result()
    for context, pages in editions:
        _index_and_check(context, pages, draft / context.edition.folder)
    shutil.rmtree(book.build / "site", ignore_errors=True)
    draft.rename(book.build / "site")
    return book.problems


def weave_edition(context: Context) -> list[Woven]:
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
    # The names in one source file lead on to others.
    shown: set[str] = set()
    while wanted := (context.linked_sources | context.names.linked_sources) - shown:
        pages += [weave_source(context, path) for path in sorted(wanted)]
        shown |= wanted
    for page in pages:
        page.frame = frame_parts(context, contents, page)
    return pages


def _copy_shared_files(context: Context, site: Path) -> None:
    """The theme and the figures, which serve both editions."""
    shutil.rmtree(site, ignore_errors=True)
    shutil.copytree(DOCS / "theme", site / "theme", ignore=shutil.ignore_patterns("*.html"))
    for font in FONTS:
        if font.is_file():  # Without them the style sheet falls back on the system's.
            shutil.copy(font, site / "theme")
    for address, content in context.files.items():
        (site / address).parent.mkdir(parents=True, exist_ok=True)
        data = content.encode() if isinstance(content, str) else content.read_bytes()
        (site / address).write_bytes(data)


def _index_and_check(context: Context, pages: list[Woven], folder: Path) -> None:
    finished = read_pages(folder)
    searchable = {p.url: finished[p.url] for p in pages if p.searchable and p.url in finished}
    (folder / "search-index.js").write_text(search_index(searchable), encoding="utf-8")
    check_code(context.book, finished)
    check_links(context.book, folder, finished, context.links)
