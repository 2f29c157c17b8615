"""Which lines of which file a page's `@code` directives pull."""

import posixpath
from typing import NamedTuple

from .book import Book, Page, only_shows
from .coverage import check_commentary
from .markup import Directive
from .problems import Place
from .source import Row, Source


class Excerpt(NamedTuple):
    source: Source
    ranges: list[range]

    @property
    def rows(self) -> list[Row]:
        return [row for lines in self.ranges for row in self.source.rows(lines)]


def find_file(book: Book, page: Page, name: str, place: Place) -> str | None:
    """The path that a directive means: a bare name is in the page's folder."""
    path = posixpath.normpath(name if "/" in name else f"{page.folder}/{name}")
    if book.has_file(path):
        return path
    fix = "Name a file in the page's folder, or give a path from the root of the checkout"
    book.problems.add(place, f"there is no file {path}", fix)
    return None


def find_excerpt(book: Book, page: Page, directive: Directive) -> Excerpt | None:
    file, *names = directive.argument.split() or [""]
    path = find_file(book, page, file, directive.place)
    if path is None:
        return None
    source = book.source(path)
    ranges = [] if names else [_whole(source)]
    for name in names:
        found = [d for d in source.declarations if d.is_called(name)]
        # A class holds its constructors, and a definition says more than a declaration.
        found = [d for d in found if d.kind == "type"] or [d for d in found if d.body] or found
        if not found:
            known = ", ".join(
                dict.fromkeys(d.name for d in source.declarations if d.kind != "value")
            )
            book.problems.add(directive.place, f"{path} has no `{name}`", f"Name one of: {known}")
        ranges += [source.with_comments(declaration) for declaration in found]
    return Excerpt(source, ranges)


def excerpts_of(book: Book, page: Page) -> list[Excerpt]:
    found = (find_excerpt(book, page, directive) for directive in page.directives("code"))
    return [excerpt for excerpt in found if excerpt]


def check_excerpts(book: Book) -> None:
    """Checks the commentary of each chapter's steps and main, and of all that a page pulls."""
    excerpts = [excerpt for page in book.pages for excerpt in excerpts_of(book, page)]
    excerpts += [
        Excerpt(source, [_whole(source)])
        for folder in book.chapters
        for source in book.sources_in(folder)
        if not only_shows(source.name)
    ]
    for source, ranges in excerpts:
        for lines in ranges:
            check_commentary(source, lines, book.problems)


def _whole(source: Source) -> range:
    return range(1, len(source.lines) + 1)
