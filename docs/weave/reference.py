"""Sets Doxygen's entries for a module on one page, in the order of its files."""

import posixpath
from html import escape
from itertools import groupby

from .api import Entry, reference_url
from .context import Context, Woven
from .exports import module_comment
from .pages import title_of
from .prose import Prose


def weave_reference(context: Context, folder: str) -> Woven:
    book, prose, module = context.book, Prose(context), posixpath.basename(folder)
    comment, place = module_comment(book, folder)
    parts = [f'<div class="lead">{prose.blocks(comment, place)}</div>']
    shortcuts = f'<span class="command copyable"><code>import lsq.{module};</code></span>'
    if lesson := book.page_in(folder):
        link = f'<a href="{lesson.url}">{title_of(context, lesson)}</a>'
        shortcuts += prose.say("How it works: {lesson}", lesson=link)
    parts.append(f'<p class="shortcuts">{shortcuts}</p>')
    entries = [entry for entry in context.api if entry.module == module]
    for name, group in groupby(entries, key=lambda entry: entry.source.name):
        parts.append(prose.heading(2, name.replace(".", " "), escape(name)))
        in_file = list(group)
        parts += [_entry(prose, entry) for entry in in_file]
        tops = {e.declaration.name: e for e in reversed(in_file) if "::" not in e.declaration.name}
        prose.outline += [
            (3, e.anchor, escape(e.declaration.name)) for e in in_file if e in tops.values()
        ]
    return Woven(
        reference_url(module),
        f"lsq.{module}",
        "".join(parts),
        prose.say("Reference"),
        prose.outline,
        place,
    )


def _entry(prose: Prose, entry: Entry) -> str:
    declaration = entry.declaration
    member = "::" in declaration.name
    head = prose.context.listings.head(
        entry.source, declaration.head, declaration.name.rpartition("::")[2]
    )
    address = prose.context.link_to_source(entry.source.path, declaration.first)
    classes = f"entry {'member' if member else 'top'} {declaration.kind}-entry"
    return (
        f'<div class="{classes}" id="{entry.anchor}" data-name="{escape(entry.name)}">'
        f'<div class="head"><pre>{head}</pre><a href="{address}">{prose.say("source")}</a></div>'
        f'<div class="description" lang="en">{entry.description}</div></div>\n'
    )
