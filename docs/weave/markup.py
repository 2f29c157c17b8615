"""The book's Markdown: CommonMark with tables, plus maths, quoted results and directives."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from .problems import Place

QUOTED = re.compile(
    r"\{\{(?:=(?P<literal>[^{}]+)|(?P<name>[A-Za-z_]\w*)(?::(?P<format>\.\d+[efg%]))?)\}\}"
)

_DIRECTIVE = re.compile(r"@([a-z]+)(?:\s+(.*))?")
_MATHS = re.compile(r"\$\$(?P<display>.+?)\$\$|\$(?P<inline>(?:\\.|[^$\\`])+)\$", re.DOTALL)
_EQREF = re.compile(r"\\eqref\{([^{}]*)\}|\$\\eqref\{([^{}]*)\}\$")
_HTML = re.compile(r"</?(?:b|i|br|sub|sup|kbd) ?/?>")


class Directive(NamedTuple):
    name: str
    argument: str
    place: Place


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _push_block(state: StateBlock, kind: str, content: str, start: int, end: int) -> Token:
    token = state.push(kind, "", 0)
    token.content, token.map = content, [start, end]
    state.line = end
    return token


def _directive(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    match = _DIRECTIVE.fullmatch(_line(state, start))
    if match and not silent:
        _push_block(state, "directive", match[2] or "", start, start + 1).info = match[1]
    return match is not None


def _display_maths(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not _line(state, start).startswith("$$"):
        return False
    text = ""
    for number in range(start, end):
        text += _line(state, number) + "\n"
        if not _line(state, number) or text.count("$$") > 1:
            break
    if text.count("$$") != 2 or not text.endswith("$$\n"):
        return False
    if not silent:
        _push_block(state, "display_maths", text[2:-3], start, number + 1)
    return True


def _inline(state: StateInline, silent: bool) -> bool:
    text, start = state.src, state.pos
    if text[start] not in "$\\{<":
        return False
    if match := _EQREF.match(text, start):
        kind, content = "eqref", match[1] or match[2] or ""
    elif match := _MATHS.match(text, start):
        kind = "display_maths" if match["display"] else "maths"
        content = match["display"] or match["inline"]
    elif match := QUOTED.match(text, start):
        kind, content = "quoted", match[0]
    elif match := _HTML.match(text, start):
        kind, content = "html_inline", match[0]
    elif match := re.compile(r"\$|\\[A-Za-z]{2,}").match(text, start):
        kind, content = "stray_tex", match[0]
    else:
        return False
    if not silent:
        state.push(kind, "", 0).content = content
    state.pos = match.end()
    return True


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "typographer": True, "xhtmlOut": False})
    parser.enable(["table", "strikethrough", "smartquotes"])
    for name, rule in (("directive", _directive), ("display_maths", _display_maths)):
        parser.block.ruler.before("fence", name, rule, {"alt": ["paragraph", "blockquote", "list"]})
    parser.inline.ruler.before("escape", "book", _inline)
    return parser


PARSER = _parser()


def parse_blocks(text: str) -> list[Token]:
    """The blocks of a text. Each passage is an `inline` token that is not parsed yet."""
    tokens: list[Token] = []
    PARSER.block.parse(text + "\n", PARSER, {}, tokens)
    return tokens


def first_line(token: Token) -> int:
    """How many lines of its text come before a block."""
    return token.map[0] if token.map else 0


def slug(heading: str) -> str:
    """The anchor that GitHub gives a heading."""
    text = re.sub(r"\]\([^)]*\)", "", heading.strip().lower())
    return re.sub(r"[^\w\s-]", "", text).replace(" ", "-")
