"""The front page: what the book is, and the path through it."""

import re
from html import escape

from .api import reference_url
from .book import Kind, Page
from .context import Context, Woven
from .exports import module_comment
from .indexes import introduction
from .markup import Directive
from .pages import prose_of, summary_of, title_of
from .program import row_html
from .prose import Prose


def weave_front(context: Context) -> Woven:
    prose = Prose(
        context, directive=lambda prose, directive: _PARTS[directive.name](prose, directive)
    )
    title, body = introduction(prose, "front")
    return Woven("index.html", title, body, "", prose.outline)


def _start(prose: Prose, _: Directive) -> str:
    """The way into chapter 1."""
    chapters = prose.context.book.pages_of(Kind.CHAPTER)
    if not chapters:
        return ""
    start = f'<a class="start" href="{chapters[0].url}">{prose.say("Start reading")}</a>'
    command = '<span class="command copyable"><kbd>./book run 1</kbd></span>'
    return f'<p class="shortcuts">{start}{command}</p>'


def _sample(prose: Prose, directive: Directive) -> str:
    """The row of the first equation whose label has the given word, or of the very first."""
    shown = [equation for equation in prose.context.equations.values() if equation.page]
    for equation in sorted(shown, key=lambda equation: directive.argument not in equation.label):
        assert equation.page
        own = prose_of(prose.context, equation.page).for_rows_of(equation.folder)
        source, row = prose.context.book.source(equation.place.path), equation.row
        commentary = own.blocks(re.sub(r"\A#.*", "", row.commentary), row.place)
        return f'<div class="rows sample">{row_html(own, source, row, commentary)}</div>'
    return ""


def _chapters(prose: Prose, directive: Directive) -> str:
    """Each chapter with a picture: the one that the directive names, or else its first."""
    pages = prose.context.book.pages_of(Kind.CHAPTER)
    chosen = dict(word.split(":") for word in directive.argument.split())
    steps = "".join(_step(prose.context, page, chosen.get(page.mark, "")) for page in pages)
    return f'<ol class="path">{steps}</ol>'


def _step(context: Context, page: Page, chosen: str) -> str:
    panels = [n for n in context.files if re.fullmatch(rf"figures/{page.name}/.*\.\d+\.svg", n)]
    first = min(panels, key=lambda name: not name.endswith(f"-{chosen}.svg"), default=None)
    picture = f'<img src="{escape(first)}" alt="">' if first else ""
    title = f'<h3><a href="{page.url}">{title_of(context, page)}</a></h3>'
    text = f"<div>{title}<p>{summary_of(context, page)}</p></div>"
    return f'<li><span class="mark">{page.mark}</span>{text}{picture}</li>'


def _modules(prose: Prose, _: Directive) -> str:
    book, cards = prose.context.book, []
    for folder in book.modules:
        name, lesson = folder.rpartition("/")[2], book.page_in(folder)
        comment, place = module_comment(book, folder)
        summary = prose.passage(comment.partition("\n\n")[0], place)
        links = f'<a href="{lesson.url}">{prose.say("How it works")}</a>' if lesson else ""
        links += f'<a href="{reference_url(name)}">{prose.say("Reference")}</a>'
        title = f"<h3><code>lsq.{escape(name)}</code></h3>"
        cards.append(f'<li>{title}<p>{summary}</p><p class="links">{links}</p></li>')
    return f'<ul class="cards">{"".join(cards)}</ul>'


_PARTS = {"start": _start, "sample": _sample, "chapters": _chapters, "modules": _modules}
