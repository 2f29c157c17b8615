"""What surrounds every page: the contents, the page's outline, search, and previous and next."""

import json
import re
from html import escape

from .context import Context, Woven
from .prose import Prose

TITLE = "Least Squares, Line by Line"
STYLE_SHEETS = ("base.css", "frame.css", "prose.css", "code.css", "front.css")
SCRIPTS = ("page.js", "symbols.js", "search.js", "language.js", "preview.js")

# What the scripts say.
_PHRASES = ("Copy", "Copied", "Nothing matches.", "Use the arrow keys to go through the symbols.")

Contents = dict[str, list[tuple[str, Woven]]]  # by part of the book: each page, with its mark


def frame_parts(context: Context, contents: Contents, page: Woven) -> dict[str, str]:
    """What fills each `@name@` of Doxygen's header and footer."""
    prose = Prose(context)
    book_title = prose.say(TITLE)
    title = re.sub(r"<[^>]*>|lsqformula\d+x", "", page.title)
    phrases = json.dumps({phrase: context.edition.phrase(phrase) for phrase in _PHRASES})
    assets = [*(f"theme/{name}" for name in STYLE_SHEETS + SCRIPTS), *page.assets]
    head = [
        f'<meta name="phrases" content="{escape(phrases)}">',
        '<link rel="icon" href="theme/icon.svg">',
        '<script src="theme/colours.js"></script>',
        *map(_asset, dict.fromkeys(assets)),
    ]
    return {
        "language": context.edition.language,
        "title": title if title == book_title else f"{title} · {book_title}",
        "head": "\n".join(head),
        "navigation": _navigation(prose, contents, page),
        "footer": _neighbours(prose, contents, page) + _legend(context, page),
    }


def _asset(address: str) -> str:
    if address.endswith(".css"):
        return f'<link rel="stylesheet" href="{address}">'
    return f'<script defer src="{address}"></script>'


def article(page: Woven) -> str:
    kicker = f'<p class="kicker">{page.kicker}</p>' * bool(page.kicker)
    kind = "front" if page.url == "index.html" else page.url.partition("-")[0] + "-page"
    return f'<article class="{kind}">{kicker}<h1>{page.title}</h1>\n{page.body}</article>\n'


def _navigation(prose: Prose, contents: Contents, page: Woven) -> str:
    say = prose.say
    menu, search, dark = say("Contents"), say("Search"), say("Dark mode")
    language, name, folder = prose.context.edition.other
    parts = (_part(prose, title, entries, page) for title, entries in contents.items() if entries)
    return f"""<a class="skip" href="#main">{say("Skip to the text")}</a>
<header class="bar">
<button class="menu" aria-label="{menu}" aria-expanded="false" aria-controls="contents"></button>
<a class="brand" href="index.html">{say(TITLE)}</a>
<button class="find" aria-label="{search}"><span>{search}</span><kbd>/</kbd></button>
<a class="language" href="{folder}{page.url}" lang="{language}" hreflang="{language}">{name}</a>
<button class="colours" aria-label="{dark}" title="{dark}"></button>
</header>
<nav id="contents" aria-label="{menu}">{"".join(parts)}</nav>
<dialog class="search" aria-label="{search}">
<input type="search" autocomplete="off" aria-label="{search}"
 placeholder="{say("Search the text and the reference")}">
<ol aria-live="polite"></ol>
</dialog>"""


def _part(prose: Prose, name: str, entries: list[tuple[str, Woven]], page: Woven) -> str:
    items = []
    for mark, entry in entries:
        label = (
            f'<span class="mark">{mark}</span>' * bool(mark)
            + f"<span>{_unlinked(entry.title)}</span>"
        )
        current = ' aria-current="page"' * (entry is page)
        items.append(
            f'<li><a href="{entry.url}"{current}>{label}</a>{_outline(page) * (entry is page)}</li>'
        )
    unfolded = name not in ("Reference", "Manual") or any(entry is page for _, entry in entries)
    summary = f"<summary>{prose.say(name)}</summary>"
    return f"<details{' open' * unfolded}>{summary}<ol>{''.join(items)}</ol></details>"


def _outline(page: Woven) -> str:
    """The page's sections. The style sheet shows the subsections of the one being read."""
    sections: list[list[str]] = []
    for level, anchor, heading in page.outline:
        link = f'<a href="#{anchor}">{heading}</a>'
        if level == 2 or not sections:
            sections.append([link])
        elif level == 3:
            sections[-1].append(f"<li>{link}</li>")
    items = (link + f"<ol>{''.join(rest)}</ol>" * bool(rest) for link, *rest in sections)
    listed = "".join(f"<li>{item}</li>" for item in items)
    return f'<ol class="outline">{listed}</ol>' if sections else ""


def _neighbours(prose: Prose, contents: Contents, page: Woven) -> str:
    order = [entry for entries in contents.values() for _, entry in entries]
    if page not in order and page.url != "index.html":
        return ""
    position = order.index(page) if page in order else -1
    links = [
        f'<a rel="{relation}" href="{order[index].url}">'
        f"<small>{word} · {order[index].kicker}</small>"
        f"<span>{_unlinked(order[index].title)}</span></a>"
        for relation, word, index in (
            ("prev", prose.say("Previous"), position - 1),
            ("next", prose.say("Next"), position + 1),
        )
        if 0 <= index < len(order)
    ]
    name = prose.say("Previous and next")
    return f'<nav class="neighbours" aria-label="{name}">{"".join(links)}</nav>'


def _legend(context: Context, page: Woven) -> str:
    """What each symbol means, for the script to show while the symbol is lit."""
    shown = set(" ".join(re.findall(r'data-symbol="([^"]*)"', page.body)).split())
    shown |= context.typesetter.symbols_in(page.body)
    entries = []
    for owner, symbols in context.notation.items():
        prose = Prose(context, owner)
        for symbol in (symbol for symbol in symbols if symbol.key in shown):
            cells = (prose.untranslated(cell, symbol.place) for cell in symbol.cells if cell)
            spans = "".join(f"<span>{_unlinked(cell)}</span>" for cell in cells)
            entries.append(f'<p data-key="{symbol.key}" hidden>{spans}</p>')
    return f'<div class="legend" role="status">{"".join(entries)}</div>'


def _unlinked(text: str) -> str:
    return re.sub(r"</?a\b[^>]*>", "", text)
