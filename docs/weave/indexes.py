"""The pages that are gathered from the others: the index of equations and the notation."""

import re
from dataclasses import replace
from html import escape
from itertools import groupby

from .book import Page
from .context import Context, Woven
from .equations import INDEX_URL, Equation
from .formulas import display_formula, proof, with_values
from .markup import parse_blocks
from .notation import Symbol
from .notation_table import notation_table
from .pages import title_of
from .problems import Place, read_text
from .prose import Prose


def introduction(prose: Prose, name: str) -> tuple[str, str]:
    """The title and the text of docs/pages/NAME.md, with its first paragraph as the lead."""
    place = Place(f"docs/pages/{name}.md")
    tokens = parse_blocks(read_text(prose.context.book.root / place.path))
    title = prose.passage(tokens[1].content, place)
    lead = f'<p class="lead">{prose.passage(tokens[4].content, place.down(2))}</p>'
    return title, lead + prose.tokens(tokens[6:], place)


def weave_equations(context: Context) -> Woven:
    book, prose = context.book, Prose(context)
    title, body = introduction(prose, "equations")
    folders = book.chapters + book.modules
    equations = sorted(context.equations.values(), key=lambda e: folders.index(e.folder))
    for folder, group in groupby(equations, key=lambda equation: equation.folder):
        page, name = book.page_in(folder), folder.rpartition("/")[2]
        shown = title_of(context, page) if page else escape(f"lsq.{name}")
        body += prose.heading(2, name, f'<span class="mark">{book.mark(folder)}</span> {shown}')
        rows = "".join(_equation_row(prose, equation) for equation in group)
        body += f'<div class="rows wide index">{rows}</div>'
    return Woven(INDEX_URL, title, body, prose.say("Look it up"), prose.outline)


def _equation_row(prose: Prose, equation: Equation) -> str:
    context, page = prose.context, equation.page
    prose = replace(prose, page=page, symbols=tuple(context.notation[page] if page else ()))
    prose = prose.for_rows_of(equation.folder)
    tex = with_values(prose.results, equation.tex, equation.place)
    name = f"<b>({equation.number})</b> {equation.label.replace('_', ' ')}"
    caption = f'<p class="caption"><a href="{equation.url}">{name}</a>{proof(prose, equation)}</p>'
    source = context.book.source(equation.place.path)
    return (
        f'<div class="row explained" id="{equation.anchor}"><div class="commentary">'
        f"{caption}{display_formula(prose, tex, equation.place)}</div>"
        f"{context.listings.lines(source, equation.row.code, prose.symbols)}</div>"
    )


def weave_notation(context: Context) -> Woven:
    prose = Prose(context)
    title, body = introduction(prose, "notation")
    merged: dict[tuple[str, str], list[tuple[Page, Symbol]]] = {}
    for page, symbols in context.notation.items():
        for symbol in symbols:
            key = "".join(symbol.symbol.split()), symbol.chinese or symbol.meaning
            merged.setdefault(key, []).append((page, symbol))

    for page, group in groupby(merged.values(), key=lambda uses: uses[0][0]):
        shown = f'<span class="mark">{page.mark}</span> {title_of(context, page)}'
        rows = [_symbol_row(context, uses) for uses in group]
        body += prose.heading(2, page.name, shown)
        body += notation_table(prose, rows, prose.say("Used in"))
    return Woven("notation.html", title, body, prose.say("Look it up"), prose.outline)


def _symbol_row(context: Context, uses: list[tuple[Page, Symbol]]) -> list[str]:
    page, first = uses[0]
    written = (part for _, symbol in uses for part in re.split(r"(?<=`),", symbol.code))
    code = ", ".join(dict.fromkeys(filter(None, map(str.strip, written))))
    cells = (first.symbol, first.meaning, first.chinese, code)
    pages = " ".join(f'<a href="{user.url}">{user.mark}</a>' for user in dict(uses))
    return [*(Prose(context, page).untranslated(cell, first.place) for cell in cells), pages]
