"""Decides which names in code and prose lead to the reference, or to their source."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .api import Entry, reference_url
from .book import Book
from .problems import Place
from .source import Source
from .tokens import Token

# The standard library has members of these names too, and tokens do not tell whose is meant.
_COMMON_MEMBERS = frozenset(
    ["size", "begin", "end", "data", "empty", "value", "at", "count", "find"]
)


def source_url(path: str, line: int | None = None) -> str:
    name = re.sub(r"[^a-z0-9]+", "-", path.lower()).strip("-")
    return f"source-{name}.html" + (f"#L{line}" if line else "")


class Link(NamedTuple):
    address: str
    summary: str = ""  # what the name's `///` comment opens with


class Names:
    def __init__(self, book: Book, entries: list[Entry]) -> None:
        self.linked_sources: set[str] = set()
        self._book = book
        self._qualified: dict[str, list[Entry]] = defaultdict(list)
        self._methods: dict[str, list[Entry]] = defaultdict(list)
        self._links: dict[str, dict[int, Link]] = {}
        for entry in entries:
            self._qualified[entry.name].append(entry)
            if "::" in entry.declaration.name and entry.declaration.kind == "function":
                self._methods[entry.name.rpartition("::")[2]].append(entry)

    def in_prose(self, code: str, place: Place) -> str | None:
        """Where a name in backticks leads. One that starts with `lsq::` must lead somewhere."""
        # A call with an `@` in it is NumPy's.
        match = re.fullmatch(r"(lsq\.\w+|\w+(?:::\w+)*)(\([^@]*\))?", code)
        if not match:
            return None
        name = match[1]
        if entries := self._qualified.get(name):
            return entries[0].url
        if f"modules/{(module := re.sub(r'^lsq(::|[.])', '', name))}" in self._book.modules:
            return reference_url(module) if module != name else None
        if name.startswith("lsq::"):
            return self._unexported(name, place)
        # A bare word such as `fit` or `loss` is too often a variable.
        entries = self._qualified.get(f"lsq::{name}")
        distinctive = match[2] or re.search(r"_|::|^[A-Z][a-z]", name)
        own = self._own_names("/".join(place.path.split("/")[:2]))
        ambiguous = name in own or (name.islower() and name in self._methods)
        return entries[0].url if entries and distinctive and not ambiguous else None

    def in_example(self, code: str, place: Place) -> dict[int, Link]:
        """No compiler sees a fenced block, so at least its `lsq::` names must exist."""
        links = {}
        for match in re.finditer(r"\blsq(?:::(\w+))+", code):
            if address := self.in_prose(match[0], place.down(code.count("\n", 0, match.end()))):
                links[match.start(1)] = Link(address)
        return links

    def in_code(self, source: Source) -> dict[int, Link]:
        """Where a file's names lead, by the offsets of their tokens."""
        if source.path not in self._links:
            self._links[source.path] = dict(self._find_links(source))
        return self._links[source.path]

    def _unexported(self, name: str, place: Place) -> str | None:
        owner = self._qualified.get(name.rpartition("::")[0])
        if owner and re.search(rf"\b{name.rpartition('::')[2]}\b", owner[0].description):
            return owner[0].url  # a value of an enumeration
        for folder in self._book.chapters + self._book.modules:
            for source in self._book.sources_in(folder):
                for declaration in source.declarations:
                    if declaration.is_called(name) or declaration.namespace == name:
                        self.linked_sources.add(source.path)
                        return source_url(source.path, declaration.first)
        self._book.problems.add(place, f"there is no `{name}` to link to", "Give its present name")
        return None

    def _own_names(self, folder: str) -> set[str]:
        """What a chapter declares. It hides the modules' names."""
        sources = self._book.sources_in(folder) if folder in self._book.chapters else []
        return {d.name.rpartition("::")[2] for source in sources for d in source.declarations}

    def _helpers(self, source: Source) -> dict[str, Place]:
        """The functions that a file may call, and that the reference does not list."""
        in_chapter = source.folder in self._book.chapters
        found = defaultdict(list)
        for other in self._book.sources_in(source.folder) if in_chapter else [source]:
            for d in other.declarations:
                listed = not in_chapter and f"{d.namespace}::{d.name}" in self._qualified
                if (
                    d.kind == "function"
                    and d.body
                    and not listed
                    and (d.exported or other is source)
                ):
                    found[d.name].append(Place(other.path, d.first))
        return {name: places[0] for name, places in found.items() if len(places) == 1}

    def _find_links(self, source: Source) -> Iterator[tuple[int, Link]]:
        blank = Token("mark", "", 0, 0)
        tokens = [blank, blank, *source.code_tokens, blank]
        variables, helpers = _variables(tokens), self._helpers(source)
        hidden = self._own_names(source.folder) | variables
        opened = re.findall(r"namespace (lsq::\w+)", source.text)
        prefixes = [*(f"{namespace}::" for namespace in dict.fromkeys(opened)), "lsq::", ""]
        for index, token in enumerate(tokens):
            if token.kind != "name":
                continue
            start = index
            while tokens[start - 1].text == "::" and tokens[start - 2].kind == "name":
                start -= 2
            name = "".join(part.text for part in tokens[start : index + 1])
            before, called = tokens[start - 1], tokens[index + 1].text == "("
            if name == "lsq" and tokens[index + 1].text == ".":
                module = tokens[index + 2]
                if f"modules/{module.text}" in self._book.modules:
                    yield module.offset, Link(reference_url(module.text))
            if before.kind in ("name", "type"):
                continue
            if (
                called
                and name in helpers
                and name not in variables
                and before.text not in (".", "->")
            ):
                if (place := helpers[name]) != Place(source.path, token.line):
                    self.linked_sources.add(place.path)
                    yield token.offset, Link(source_url(*place))
                continue
            if name in hidden:
                continue
            if before.text in (".", "->"):
                found = (
                    self._methods.get(name, []) if called and name not in _COMMON_MEMBERS else []
                )
            else:
                found = next(filter(None, (self._qualified.get(p + name) for p in prefixes)), [])
                found = [
                    e for e in found if called or start < index or e.declaration.kind != "function"
                ]
            found = [entry for entry in found if entry.module in source.modules]
            if len({entry.name for entry in found}) == 1:
                yield token.offset, Link(found[0].url, _summary(found[0]) * (len(found) == 1))


def _summary(entry: Entry) -> str:
    source, declaration = entry.source, entry.declaration
    above = [n for n in source.with_comments(declaration) if n < declaration.first]
    comment = source.comment([n for n in above if source.lines[n].lstrip().startswith("///")])
    return " ".join(re.sub(r"[`$]|#(?=\w)", "", comment.partition("\n\n")[0]).split())


def _variables(tokens: list[Token]) -> set[str]:
    """The names that follow a type and are not functions."""
    return {
        token.text
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if token.kind == "name"
        and token.text[0].islower()
        and (before.kind in ("name", "type") or before.text in ("&", ">"))
        and after.text in ("=", ",", ")", ";", ":", "{")
    }
