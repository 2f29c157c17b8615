"""The search index: the text of each section and of each entry of the reference."""

import json
from collections.abc import Iterator

from lxml import html

_BLOCKS = frozenset(["p", "li", "td", "th", "div", "pre", "h1", "h2", "h3", "h4"])


def search_index(pages: dict[str, html.HtmlElement]) -> str:
    """A script, since a page opened from a file may not fetch JSON."""
    records = [record for name, page in pages.items() for record in _records(name, page)]
    return (
        f"window.searchIndex = {json.dumps(records, ensure_ascii=False, separators=(',', ':'))};\n"
    )


def _records(name: str, page: html.HtmlElement) -> list[dict[str, str]]:
    article = page.xpath("//article")[0]
    title = _text(article.find("h1"))
    sections: list[tuple[str, str, list[str]]] = [(name, title, [])]
    for piece in _pieces(article):
        if isinstance(piece, str):
            sections[-1][2].append(piece)
        else:
            heading = piece.get("data-name") or _text(piece)
            sections.append((f"{name}#{piece.get('id')}", heading, []))
    return [
        {"url": url, "page": title, "title": heading, "text": text}
        for url, heading, pieces in sections
        if (text := " ".join("".join(pieces).split())) or url == name
    ]


def _pieces(element: html.HtmlElement) -> Iterator[str | html.HtmlElement]:
    """The text under an element, with each element that starts a section in its place."""
    yield element.text or ""
    for child in element:
        classes = child.get("class", "").split() if isinstance(child.tag, str) else ["tag"]
        is_heading = child.tag in ("h2", "h3") and child.get("id")
        if is_heading or "entry" in classes:
            yield child
        skipped = child.tag in ("svg", "h1", "figcaption") or {
            "tag",
            "plain",
            "kicker",
            "shortcuts",
            "label",
        } & set(classes)
        if (
            not is_heading
            and not skipped
            and not (classes == [] and element.get("class") == "head" and child.tag == "a")
        ):
            yield from _pieces(child)
        yield " " * (child.tag in _BLOCKS) + (child.tail or "")


def _text(element: html.HtmlElement) -> str:
    return " ".join(element.text_content().split())
