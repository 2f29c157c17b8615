"""Checks the finished HTML, so that no step on the way can have lost or changed anything."""

from pathlib import Path
from urllib.parse import unquote

from lxml import html

from .book import Book
from .links import is_external
from .problems import Place

_BUILDER_FIX = "This is a fault of docs/weave/, or of a file changed during the build"


def read_pages(site: Path) -> dict[str, html.HtmlElement]:
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    return {
        f.name: html.document_fromstring(f.read_bytes(), parser)
        for f in sorted(site.glob("*.html"))
    }


def check_code(book: Book, pages: dict[str, html.HtmlElement]) -> None:
    """Each line of code on a page must be that line of its file."""
    for name, page in pages.items():
        for block in page.iterfind(".//pre[@data-file]"):
            source = book.source(block.attrib["data-file"])
            for line in block:
                number, shown = (
                    int(line.attrib["data-line"]),
                    line.text_content().removesuffix("\n"),
                )
                if shown != source.lines.get(number):
                    fault = f"{name} shows this line as “{shown.strip()}”"
                    book.problems.add(Place(source.path, number), fault, _BUILDER_FIX)


def check_links(
    book: Book,
    site: Path,
    pages: dict[str, html.HtmlElement],
    written: list[tuple[Place, str, str]],
) -> None:
    """Each link and image must lead somewhere. `written` has the places of those in prose."""
    anchors = {name: set(page.xpath("//@id")) for name, page in pages.items()}

    def is_alive(address: str) -> bool:
        name, _, anchor = unquote(address).partition("#")
        return not anchor or anchor in anchors[name] if name in pages else (site / name).is_file()

    for place, link, address in written:
        if not is_alive(address):
            headings = pages.get(address.partition("#")[0])
            known = (
                headings.xpath("//article//*[self::h2 or self::h3]/@id")
                if headings is not None
                else []
            )
            fix = (
                f"Use one of that page's anchors: {', '.join(known)}"
                if known
                else "Remove the anchor"
            )
            book.problems.add(place, f"the link to {link} is dead", fix)
    checked = {address for _, _, address in written}
    for name, page in pages.items():
        for address in set(page.xpath("//a/@href | //link/@href | //@src")):
            address = name + address if address.startswith("#") else address
            if address not in checked and not is_external(address) and not is_alive(address):
                fault = f"the link to {address} is dead"
                book.problems.add(Place(f"build/site/{name}"), fault, _BUILDER_FIX)
            checked.add(address)
