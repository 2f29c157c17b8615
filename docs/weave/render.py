"""Has Doxygen write an edition's pages, and fills in their frames and formulas."""

import re
from pathlib import Path

from .context import Context, Woven
from .doxygen import run_doxygen
from .frame import article

# A tag that leads to something other than a page: a figure, a style sheet or a script.
_SHARED_FILE = re.compile(
    r'(<(?:a|img|link|script)\b[^<>]*? (?:href|src)=")(?!#|[a-z]+:|[^"#]*\.html["#])'
)


def render(context: Context, pages: list[Woven], site: Path) -> None:
    """Call this once the formulas are typeset."""
    edition = context.edition
    inputs = {page.url: article(page) for page in pages}
    inputs["pages.dox"] = "".join(
        f"/** {_page_command(page)}\n\\htmlinclude[block] {page.url}\n*/\n" for page in pages
    )
    rendered = run_doxygen(context.book.work / f"pages-{edition.language}", inputs)
    (site / edition.folder).mkdir(exist_ok=True)
    for page in pages:
        file = rendered.html / page.url
        text = file.read_text(encoding="utf-8") if file.is_file() else ""
        if "</article>" not in text:
            said = "; ".join(warning for _, warning in rendered.warnings) or "nothing"
            fault = f"Doxygen did not write {edition.folder}{page.url}"
            context.book.problems.add(page.origin, fault, f"It said: {said}")
            continue
        text = _fill_frame(text, page.frame)
        if edition.folder:
            text = _SHARED_FILE.sub(r"\1../", text)
        text = context.typesetter.fill(text)
        (site / edition.folder / page.url).write_text(text, encoding="utf-8")


def _page_command(page: Woven) -> str:
    name = page.url.removesuffix(".html")
    return "\\mainpage" if name == "index" else f"\\page {name} {name}"


def _fill_frame(text: str, parts: dict[str, str]) -> str:
    """Fills in Doxygen's header and footer, and leaves out the boxes that it puts between them."""
    header, _, rest = text.partition("<!-- body -->")
    body = rest[rest.index("<article") : rest.rindex("</article>")] + "</article>"
    footer = rest.rpartition("<!-- footer -->")[2]

    def filled(template: str) -> str:
        return re.sub(r"@(\w+)@", lambda match: parts[match[1]], template)

    return filled(header) + body + filled(footer)
