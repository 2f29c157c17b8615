"""Finds the book's pages and sources."""

import posixpath
import re
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from pathlib import Path
from string import ascii_uppercase

from markdown_it.token import Token

from .markup import Directive, first_line, parse_blocks
from .problems import Place, Problems, read_text
from .source import CPP_SUFFIXES, Source

READING_GUIDE = "docs/reading-guide.md"
# The reading order of the lessons and of the manual. A name that is not here comes last.
_MODULES = ("matrix", "rng", "plot", "regression", "kernels", "lesson", "table", "analysis")
_MANUAL = (
    *("practice", "live", "lsq", "files", "library", "regularisation", "install"),
    *("accuracy", "speed", "writing", "translating"),
)


def only_shows(name: str) -> bool:
    """Whether a chapter's file only prints or draws, to go by its name."""
    return re.search(r"report|figures|gallery", name) is not None


class Kind(Enum):
    CHAPTER = "chapter"
    LESSON = "lesson"
    GUIDE = "guide"
    MANUAL = "manual"


@dataclass(eq=False)
class Page:
    """A page that someone wrote in Markdown."""

    kind: Kind
    name: str  # of its file in the site, less .html
    path: str
    text: str
    mark: str = ""  # a chapter's number or a lesson's letter

    @property
    def url(self) -> str:
        return f"{self.name}.html"

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    @cached_property
    def blocks(self) -> list[Token]:
        return parse_blocks(self.text)

    @property
    def title(self) -> str:
        return self.blocks[1].content if self.blocks and self.blocks[0].tag == "h1" else ""

    @property
    def summary(self) -> str:
        follows = self.title and len(self.blocks) > 4 and self.blocks[3].tag == "p"
        return self.blocks[4].content if follows else ""

    def directives(self, name: str) -> list[Directive]:
        return [
            Directive(name, token.content, Place(self.path, first_line(token) + 1))
            for token in self.blocks
            if token.type == "directive" and token.info == name
        ]


@dataclass
class Book:
    root: Path
    live: bool = False  # whether the pages get their experiments
    problems: Problems = field(default_factory=Problems)
    _sources: dict[str, Source] = field(default_factory=dict)

    @property
    def build(self) -> Path:
        return self.root / "build"

    @property
    def work(self) -> Path:
        """Where the site's intermediate files and caches go."""
        return self.build / "site-work"

    @cached_property
    def chapters(self) -> list[str]:
        return self._folders("chapters")

    @cached_property
    def modules(self) -> list[str]:
        """The modules' folders, with those that have a lesson first."""

        def order(folder: str) -> tuple[bool, int]:
            rank = _rank(posixpath.basename(folder), _MODULES)
            return not (self.root / folder / "page.md").is_file(), rank

        return sorted(self._folders("modules"), key=order)

    @cached_property
    def pages(self) -> list[Page]:
        """Every written page, in reading order."""
        wanted = [(Kind.CHAPTER, posixpath.basename(f), f"{f}/page.md") for f in self.chapters]
        wanted += [
            (Kind.LESSON, f"module-{posixpath.basename(folder)}", f"{folder}/page.md")
            for folder in self.modules
            if (self.root / folder / "page.md").is_file()
            or any(re.search(r"^\s*//\|", s.text, re.M) for s in self.sources_in(folder))
        ]
        wanted.append((Kind.GUIDE, "reading-guide", READING_GUIDE))
        manual = (self.root / "docs/manual").glob("*.md")
        wanted += [
            (Kind.MANUAL, f"manual-{file.stem}", f"docs/manual/{file.name}")
            for file in sorted(manual, key=lambda file: (_rank(file.stem, _MANUAL), file))
        ]
        return [page for entry in wanted if (page := self._read_page(*entry))]

    def pages_of(self, kind: Kind) -> list[Page]:
        return [page for page in self.pages if page.kind is kind]

    def page_in(self, folder: str) -> Page | None:
        """The chapter or lesson of a folder."""
        return next((page for page in self.pages if page.path == f"{folder}/page.md"), None)

    def mark(self, folder: str) -> str:
        """What the numbers of a folder's equations start with."""
        if folder in self.modules:
            return ascii_uppercase[self.modules.index(folder) % len(ascii_uppercase)]
        return posixpath.basename(folder).partition("-")[0].lstrip("0")

    def has_file(self, path: str) -> bool:
        return not path.startswith(("../", "/")) and (self.root / path).is_file()

    def source(self, path: str) -> Source:
        if path not in self._sources:
            self._sources[path] = Source(path, read_text(self.root / path))
        return self._sources[path]

    def sources_in(self, folder: str) -> list[Source]:
        """A folder's C++, with a chapter's steps first and its printing and drawing last."""
        names = [f.name for f in (self.root / folder).glob("[!.]*") if f.suffix in CPP_SUFFIXES]
        names.sort(key=lambda n: (only_shows(n), n == "main.cpp", n != "steps.cppm", n))
        return [self.source(f"{folder}/{name}") for name in names]

    def _folders(self, parent: str) -> list[str]:
        lists = sorted((self.root / parent).glob("*/CMakeLists.txt"))
        return [f"{parent}/{file.parent.name}" for file in lists]

    def _read_page(self, kind: Kind, name: str, path: str) -> Page | None:
        opening = "with `# Title` and a paragraph that sums it up"
        if not self.has_file(path):
            self.problems.add(Place(path), "this page is missing", f"Write it, starting {opening}")
            return None
        page = Page(
            kind, re.sub(r"[^a-z0-9]+", "-", name.lower()), path, read_text(self.root / path)
        )
        if kind in (Kind.CHAPTER, Kind.LESSON):
            page.mark = self.mark(page.folder)
        if not page.title or (page.mark and not page.summary):
            self.problems.add(
                Place(path), "the page has no title or summary", f"Start it {opening}"
            )
        return page


def _rank(name: str, order: tuple[str, ...]) -> int:
    return (*order, name).index(name)
