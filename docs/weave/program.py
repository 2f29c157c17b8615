"""A program on a page: as rows of commentary beside code, or as a plain listing."""

import re
from collections.abc import Iterable
from dataclasses import replace
from html import escape

from .excerpts import Excerpt
from .markup import parse_blocks
from .prose import Prose
from .source import Row, Source


def commented_program(prose: Prose, excerpt: Excerpt) -> str:
    source = excerpt.source
    prose = prose.for_rows_of(source.folder)
    rows = [row for lines in excerpt.ranges for row in _joined(source, source.rows(lines))]
    first = rows[0].place.line if rows and len(excerpt.ranges[0]) < len(source.lines) else None
    parts = [f'<div class="row file">{file_label(prose, source, first)}</div>']
    for row in rows:
        # A doc comment is written for Doxygen, so it gets no directives or headings.
        tokens = parse_blocks(row.commentary or re.sub(r"(?m)^[@#]", r"\\\g<0>", row.summary))
        if tokens and tokens[0].type == "heading_open":
            parts.append(f'<div class="row section">{prose.tokens(tokens[:3], row.place)}</div>')
            tokens = tokens[3:]
        if tokens or row.code:
            parts.append(row_html(prose, source, row, prose.tokens(tokens, row.place)))
    return f'<div class="rows wide copyable">{"".join(parts)}</div>\n'


def _joined(source: Source, rows: list[Row]) -> list[Row]:
    """Code with nothing to say goes on in the row above, so that a long comment leaves no hole."""
    joined: list[Row] = []
    for row in rows:
        if row.commentary or row.summary or not joined or not joined[-1].code:
            joined.append(row)
            continue
        above = row.code[0] - 1
        blank = [] if source.lines[above].strip() else [above]
        joined[-1] = replace(joined[-1], code=joined[-1].code + blank + row.code)
    return joined


def row_html(prose: Prose, source: Source, row: Row, commentary: str) -> str:
    kind = "summary" if row.summary else "explained" if commentary else "bare"
    code = prose.context.listings.lines(source, row.code, prose.symbols)
    return f'<div class="row {kind}"><div class="commentary">{commentary}</div>{code}</div>\n'


def file_label(prose: Prose, source: Source, line: int | None = None) -> str:
    address = prose.context.link_to_source(source.path, line)
    folder = f"<span>{escape(source.folder)}/</span>" * bool(source.folder)
    return f'<div class="label"><a href="{address}">{folder}{escape(source.name)}</a></div>'


def listing(prose: Prose, source: Source, numbers: Iterable[int], anchors: bool = False) -> str:
    code = prose.context.listings.lines(source, numbers, prose.symbols, anchors)
    return f'<div class="listing copyable">{file_label(prose, source)}{code}</div>\n'


def plain_program(prose: Prose, folder: str) -> str:
    """Every source file of a chapter without its commentary. The first is unfolded."""
    title = "The plain program"
    parts = [
        prose.heading(2, title, prose.say(title)),
        f"<p>{prose.say('Here is the whole chapter again, with the commentary taken out.')}</p>",
    ]
    for position, source in enumerate(prose.context.book.sources_in(folder)):
        count = prose.say("{count} lines", count=len(source.plain_lines))
        parts.append(
            f'<details class="plain"{" open" * (position == 0)}>'
            f"<summary><code>{escape(source.name)}</code> <span>{count}</span></summary>"
            f"{listing(prose, source, source.plain_lines)}</details>"
        )
    return "".join(parts)
