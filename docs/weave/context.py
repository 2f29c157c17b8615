"""What is known about the whole book by the time that its pages are woven."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from .api import Entry
from .book import Book, Page
from .edition import Edition
from .equations import Equation
from .listing import Listings
from .maths import Typesetter
from .names import Names, source_url
from .notation import Symbol
from .problems import Place
from .results import Results


@dataclass
class Context:
    book: Book
    edition: Edition
    typesetter: Typesetter
    results: dict[Page, Results]
    notation: dict[Page, list[Symbol]]
    equations: dict[str, Equation]
    api: list[Entry]
    names: Names
    listings: Listings

    # What the pages ask for as they are woven.
    files: dict[str, str | Path] = field(
        default_factory=dict
    )  # by address: text, or a file to copy
    linked_sources: set[str] = field(default_factory=set)
    links: list[tuple[Place, str, str]] = field(default_factory=list)  # place, as written, address

    def for_edition(self, edition: Edition) -> "Context":
        return replace(self, edition=edition, links=[])

    def link_to_source(self, path: str, line: int | None = None) -> str:
        self.linked_sources.add(path)
        return source_url(path, line)


@dataclass(eq=False)
class Woven:
    """A page of the site."""

    url: str
    title: str  # HTML, like the rest
    body: str
    kicker: str = ""  # the words above the title
    outline: list[tuple[int, str, str]] = field(default_factory=list)  # level, anchor, heading
    origin: Place = Place("docs/weave")
    searchable: bool = True
    frame: dict[str, str] = field(default_factory=dict)  # see `frame_parts`
    assets: list[str] = field(default_factory=list)  # addresses of its own scripts and style sheets
