"""The modules' exported names, as Doxygen documents them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path

from lxml import etree, html

from .book import Book
from .declarations import Declaration
from .doxygen import run_doxygen
from .exports import Exports, exports_of, interface_files
from .maths import Typesetter
from .problems import Place
from .source import Source

_OPERATOR_WORDS = str.maketrans(
    {"+": "-plus", "-": "-minus", "*": "-times", "/": "-divide", "=": "-equals", "(": "-call"}
    | {"[": "-index", "<": "-less", ">": "-greater", "!": "-not", ":": ".", ")": "", "]": ""}
)


@dataclass(eq=False)
class Entry:
    source: Source
    declaration: Declaration
    description: str = ""  # Doxygen's HTML
    anchor: str = ""

    @property
    def module(self) -> str:
        return self.source.folder.rpartition("/")[2]

    @property
    def name(self) -> str:
        return f"{self.declaration.namespace}::{self.declaration.name}"

    @property
    def url(self) -> str:
        return f"{reference_url(self.module)}#{self.anchor}"


def reference_url(module: str) -> str:
    return f"reference-{module.replace('_', '-')}.html"


def document_modules(book: Book, typesetter: Typesetter) -> list[Entry]:
    """Every export and public member, in the order of the source."""
    sources = [source for folder in book.modules for source in interface_files(book, folder)]
    inputs = {
        f"{i}.cppm": (source, exports_of(source, typesetter)) for i, source in enumerate(sources)
    }
    rendered = run_doxygen(book.work / "reference", {n: e.text for n, (_, e) in inputs.items()})

    for place, warning in rendered.warnings:
        if place.path in inputs:
            _report(book, _origin(inputs, place), warning)

    entries: dict[str, Entry] = {}
    for identifier, place in _located(rendered.xml):
        source, line = inputs[place.path][0], _origin(inputs, place).line
        if around := [d for d in source.declarations if d.first <= line <= d.last]:
            entries[identifier] = Entry(source, min(around, key=lambda d: d.last - d.first))
    order = {source.path: position for position, source in enumerate(sources)}
    distinct = {id(entry.declaration): entry for entry in entries.values()}
    ordered = sorted(distinct.values(), key=lambda e: (order[e.source.path], e.declaration.first))
    entries = {identifier: distinct[id(e.declaration)] for identifier, e in entries.items()}
    _name_anchors(ordered)
    _copy_descriptions(rendered.html, entries)
    return ordered


def _origin(inputs: dict[str, tuple[Source, Exports]], place: Place) -> Place:
    source, exports = inputs[place.path]
    return Place(source.path, exports.origins[min(place.line, len(exports.origins)) - 1])


def _report(book: Book, place: Place, warning: str) -> None:
    if match := re.match(
        r"(?:Member|Compound|Concept) (operator\S*?|[^\s(]+)[\s(].*not documented", warning
    ):
        book.problems.add(
            place, f"the export `{match[1]}` is undocumented", "Put a /// comment above it"
        )
    else:
        book.problems.add(place, f"Doxygen says: {warning.rstrip('.')}", "Mend the /// comment")


def _located(xml: Path) -> Iterator[tuple[str, Place]]:
    """Each public entry's address in Doxygen's HTML, and its place in Doxygen's input."""
    for file in sorted(xml.glob("*.xml")):
        if not file.name.startswith(("class", "struct", "union", "concept", "namespace")):
            continue
        for node in etree.parse(file).iter("compounddef", "memberdef"):
            if node.get("prot") == "private":
                if node.tag == "compounddef":
                    break
                continue
            location, identifier = node.find("location"), node.get("id", "")
            if location is None or node.get("kind") in ("namespace", "friend"):
                continue
            anchor = f"#{identifier.rpartition('_1')[2]}" if node.tag == "memberdef" else ""
            place = Place(Path(location.get("file", "")).name, int(location.get("line", "1")))
            yield f"{file.stem}.html{anchor}", place


def _name_anchors(entries: list[Entry]) -> None:
    seen: Counter[tuple[str, str]] = Counter()
    for entry in entries:
        anchor = entry.declaration.name.replace("::", ":").translate(_OPERATOR_WORDS)
        anchor = re.sub(r"[^\w.-]", "-", anchor)
        seen[entry.module, anchor] += 1
        count = seen[entry.module, anchor]
        entry.anchor = anchor if count == 1 else f"{anchor}-{count}"


def _copy_descriptions(folder: Path, entries: dict[str, Entry]) -> None:
    @cache
    def descriptions(file: str) -> dict[str, html.HtmlElement]:
        """What a page says of each member, by anchor, and of the whole, by the empty string."""
        if not (folder / file).is_file():
            return {}
        page = html.parse(folder / file)
        found = dict(zip([""], page.xpath("//div[@class='textblock']"), strict=False))
        for block in page.xpath("//div[@class='memdoc']"):
            found[block.xpath("string(../preceding-sibling::a[1]/@id)")] = block
        return found

    for address, entry in entries.items():
        file, _, anchor = address.partition("#")
        if (block := descriptions(file).get(anchor)) is None:
            continue
        for link in block.findall(".//a"):
            target = link.get("href", "")
            target = file + target if target.startswith("#") else target
            if target in entries and entries[target] is not entry:
                link.attrib.clear()
                link.set("href", entries[target].url)
            elif "://" not in target:
                link.drop_tag()
        for span in block.findall(".//span[@class='tt']"):
            span.tag = "code"
        parts = (html.tostring(child, encoding="unicode") for child in block)
        entry.description = escape((block.text or "").strip()) + "".join(parts)
