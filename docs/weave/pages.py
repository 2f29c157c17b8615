"""Weaves the pages that someone wrote: chapters, lessons, the reading guide and the manual."""

import posixpath
from html import escape

from .api import reference_url
from .book import Kind, Page
from .context import Context, Woven
from .directives import render_directive
from .names import source_url
from .notation import without_notation_tables
from .problems import Place
from .program import listing, plain_program
from .prose import Prose

_KICKERS = {
    Kind.CHAPTER: "Chapter {mark}",
    Kind.LESSON: "Inside the modules · {mark}",
    Kind.GUIDE: "Look it up",
    Kind.MANUAL: "Manual",
}


def prose_of(context: Context, page: Page) -> Prose:
    return Prose(context, page, tuple(context.notation[page]), render_directive)


def title_of(context: Context, page: Page) -> str:
    return Prose(context, page).passage(page.title or page.name, Place(page.path))


def summary_of(context: Context, page: Page) -> str:
    line = (page.blocks[3].map or [0])[0] + 1 if page.summary else 1
    return Prose(context, page).passage(page.summary, Place(page.path, line))


def weave_page(context: Context, page: Page) -> Woven:
    prose, title = prose_of(context, page), title_of(context, page)
    tokens = without_notation_tables(page.blocks[3:] if page.title else page.blocks)
    parts = []
    if page.mark and page.summary:
        parts.append(f'<p class="lead">{summary_of(context, page)}</p>')
        tokens = tokens[3:]
    parts += [
        _shortcuts(prose, page),
        _not_built(prose, page),
        prose.tokens(tokens, Place(page.path)),
    ]
    if page.kind is Kind.CHAPTER:
        parts.append(plain_program(prose, page.folder))
    kicker = prose.say(_KICKERS[page.kind], mark=page.mark)
    return Woven(
        page.url,
        title,
        "".join(parts),
        kicker,
        prose.outline,
        Place(page.path),
        assets=prose.assets,
    )


def weave_source(context: Context, path: str) -> Woven:
    """A whole file with an anchor on each line, for links to lead to."""
    prose, source = Prose(context), context.book.source(path)
    body = listing(prose, source, source.lines, anchors=True)
    if page := context.book.page_in(source.folder.removeprefix("tests/")):
        link = f'<a href="{page.url}">{title_of(context, page)}</a>'
        body = f'<p class="shortcuts">{prose.say("Explained in {page}", page=link)}</p>{body}'
    return Woven(
        source_url(path), escape(source.name), body, prose.say("Source"), [], Place(path), False
    )


def _shortcuts(prose: Prose, page: Page) -> str:
    if page.kind is Kind.CHAPTER:
        command = f'<span class="command copyable"><kbd>./book run {page.mark}</kbd></span>'
        text = prose.say("Run this chapter with {command}", command=command)
    elif page.kind is Kind.LESSON:
        module = posixpath.basename(page.folder)
        link = f'<a href="{reference_url(module)}"><code>lsq.{module}</code></a>'
        text = prose.say("Every export is in the reference for {module}", module=link)
    else:
        return ""
    return f'<p class="shortcuts">{text}</p>'


def _not_built(prose: Prose, page: Page) -> str:
    if all(run.output is not None for run in prose.context.results[page].runs.values()):
        return ""
    notice = prose.say(
        "**Note.** A program of this page is not built, so its output, its figures and the numbers "
        "marked … are left out. Either it does not compile, or it needs Apache Arrow, which "
        "`./book docs --strict` installs."
    )
    return f'<blockquote class="aside note" role="note"><p>{notice}</p></blockquote>'
