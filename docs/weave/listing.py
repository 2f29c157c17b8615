"""Code as HTML: coloured, linked, and numbered as in its file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from html import escape

from pygments.lexer import Lexer
from pygments.lexers import TextLexer, get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Keyword, Number, String
from pygments.util import ClassNotFound

from .names import Link, Names
from .notation import Symbol
from .source import Source
from .tokens import Token

_COLOURED = ("comment", "directive", "string", "number", "keyword", "type", "declared")
_PYGMENTS_KINDS = (
    (Comment, "comment"),
    (String, "string"),
    (Number, "number"),
    (Keyword, "keyword"),
)


class Listings:
    def __init__(self, names: Names) -> None:
        self._names = names
        self._marked: dict[tuple[str, tuple[Symbol, ...]], list[str]] = {}

    def lines(
        self,
        source: Source,
        numbers: Iterable[int],
        symbols: tuple[Symbol, ...] = (),
        anchors: bool = False,
    ) -> str:
        """The given lines of a file. They carry their place, so that a check can compare them."""
        if (source.path, symbols) not in self._marked:
            text = _mark_up(source.text, _tokens(source), self._names.in_code(source), symbols)
            self._marked[source.path, symbols] = text.split("\n")
        marked = self._marked[source.path, symbols]
        spans = []
        for number in numbers:
            indent = len(source.lines[number]) - len(source.lines[number].lstrip())
            extra = f' style="--indent:{indent}"' * bool(indent) + f' id="L{number}"' * anchors
            spans.append(
                f'<span class="line" data-line="{number}"{extra}>{marked[number - 1]}\n</span>'
            )
        return f'<pre class="code" data-file="{escape(source.path)}">{"".join(spans)}</pre>'

    def head(self, source: Source, tokens: list[Token], name: str) -> str:
        """A declaration up to its body, moved to the left margin, with its name standing out."""
        word = "operator" if name.startswith("operator") else name
        named = next((token for token in tokens if token.text == word), None)
        tokens = [token._replace(kind="declared") if token is named else token for token in tokens]
        start, end = tokens[0].offset, tokens[-1].offset + len(tokens[-1].text)
        margin = " " * (start - source.text.rfind("\n", 0, start) - 1)
        text = _mark_up(source.text[:end], tokens, self._names.in_code(source), (), start)
        return text.replace(f"\n{margin}", "\n")


def snippet(text: str, language: str, links: dict[int, Link] | None = None) -> str:
    """The inside of a fenced block."""
    if language in ("cpp", "c++"):
        return _mark_up(text, Source("snippet.cpp", text).tokens, links or {}, ())
    try:
        return _mark_up(text, _pygments_tokens(get_lexer_by_name(language), text), {}, ())
    except ClassNotFound:
        return escape(text, quote=False)


def _tokens(source: Source) -> Iterable[Token]:
    if source.is_cpp:
        return source.tokens
    try:
        return _pygments_tokens(get_lexer_for_filename(source.name), source.text)
    except ClassNotFound:
        return _pygments_tokens(TextLexer(), source.text)


def _pygments_tokens(lexer: Lexer, text: str) -> Iterator[Token]:
    offset = 0
    for _, found, word in lexer.get_tokens_unprocessed(text):
        kind = next(
            (kind for family, kind in _PYGMENTS_KINDS if found[: len(family)] == family), "name"
        )
        yield Token(kind, word, 0, offset)
        offset += len(word)


def _mark_up(
    text: str,
    tokens: Iterable[Token],
    links: dict[int, Link],
    symbols: tuple[Symbol, ...],
    start: int = 0,
) -> str:
    """No element of the result spans two lines."""
    keys = defaultdict(list)
    for symbol in symbols:
        for variable in symbol.variables:
            keys[variable].append(symbol.key)
    parts, previous = [], ""
    for token in tokens:
        if token.kind in _COLOURED:
            opening, closing = f'<span class="{token.kind}">', "</span>"
        elif token.text in keys and previous != "::":
            opening, closing = f'<var data-symbol="{" ".join(keys[token.text])}">', "</var>"
        elif link := links.get(token.offset):
            title = f' title="{escape(link.summary)}"' if link.summary else ""
            opening, closing = f'<a href="{link.address}"{title}>', "</a>"
        else:
            opening = closing = ""
        previous = token.text
        if opening:
            end = token.offset + len(token.text)
            inside = escape(text[token.offset : end], quote=False).replace(
                "\n", f"{closing}\n{opening}"
            )
            parts += [escape(text[start : token.offset], quote=False), opening, inside, closing]
            start = end
    return "".join(parts) + escape(text[start:], quote=False)
