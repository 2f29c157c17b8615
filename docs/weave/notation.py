"""Notation tables, which tie the symbols of formulas to the variables of the code."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from markdown_it.token import Token

from .book import Book, Page
from .excerpts import excerpts_of
from .markup import first_line
from .problems import Place

COLUMNS = ("Symbol", "Meaning", "中文", "In the code")


@dataclass(frozen=True)
class Symbol:
    """One row of a table. The four cells are Markdown."""

    key: str
    table: Place  # of its @notation
    place: Place
    symbol: str
    meaning: str
    chinese: str
    code: str

    @property
    def cells(self) -> tuple[str, str, str, str]:
        return self.symbol, self.meaning, self.chinese, self.code

    @cached_property
    def spellings(self) -> list[str]:
        return re.findall(r"\$([^$]+)\$", self.symbol)

    @cached_property
    def variables(self) -> list[str]:
        """The names to light up: `x` for `x[i]`, and `w` for `line.w`."""
        spans = re.findall(r"`([^`]+)`", self.code)
        parts = [part for span in spans for part in re.sub(r"[(\[].*?[)\]]", "", span).split(",")]
        return [
            m[1] for part in parts if (m := re.fullmatch(r"[\w.:]*?([A-Za-z_]\w*)", part.strip()))
        ]


def read_notation(book: Book, page: Page) -> list[Symbol]:
    symbols: list[Symbol] = []
    for index, token in enumerate(page.blocks):
        if token.type != "directive" or token.info != "notation":
            continue
        table = Place(page.path, first_line(token) + 1)
        rows = _table_rows(page.blocks[index + 1 :])
        if not rows or tuple(rows[0][1]) != COLUMNS:
            fix = f"Follow it with a table whose columns are {' | '.join(COLUMNS)}"
            book.problems.add(table, "@notation has no table", fix)
            continue
        for line, cells in rows[1:]:
            key = f"{page.mark}-{len(symbols)}"
            symbols.append(Symbol(key, table, Place(page.path, line), *cells))
    _check_variables(book, page, symbols)
    return symbols


def without_notation_tables(tokens: list[Token]) -> list[Token]:
    """`@notation` shows its table itself, since the names in it are not translated."""
    kept: list[Token] = []
    inside = False
    for token in tokens:
        after_directive = bool(kept) and (kept[-1].type, kept[-1].info) == ("directive", "notation")
        inside = inside or (after_directive and token.type == "table_open")
        if not inside:
            kept.append(token)
        inside = inside and token.type != "table_close"
    return kept


def _table_rows(tokens: list[Token]) -> list[tuple[int, list[str]]]:
    """The line and cells of each row of the table that the tokens start with."""
    rows: list[tuple[int, list[str]]] = []
    if tokens and tokens[0].type == "table_open":
        for token in takewhile(lambda token: token.type != "table_close", tokens):
            if token.type == "tr_open":
                rows.append((first_line(token) + 1, []))
            elif token.type == "inline":
                rows[-1][1].append(token.content)
    return rows


def _check_variables(book: Book, page: Page, symbols: list[Symbol]) -> None:
    sources = book.sources_in(page.folder) + [e.source for e in excerpts_of(book, page)]
    names = {token.text for source in sources for token in source.code_tokens}
    for symbol in symbols:
        for variable in set(symbol.variables) - names:
            fault = f"the page's code has no variable `{variable}`"
            book.problems.add(symbol.place, fault, "Give the name that the code uses")
