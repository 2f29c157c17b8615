"""Splits C++ into tokens."""

import re
from typing import NamedTuple

KEYWORDS = frozenset(
    """alignas alignof break case catch class concept const consteval constexpr constinit
    const_cast continue decltype default delete do dynamic_cast else enum explicit export extern
    false final for friend goto if import inline module mutable namespace new noexcept nullptr
    operator override private protected public reinterpret_cast requires return sizeof static
    static_assert static_cast struct switch template this thread_local throw true try typedef
    typename union using virtual volatile while""".split()  # noqa: SIM905
)
TYPES = frozenset("auto bool char double float int long short signed unsigned void".split())  # noqa: SIM905

_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?\*/)
      | (?P<directive>\#(?:\\\n|[^\n])*)
      | (?P<string>(?:u8|[uUL])?(?:R"(?P<fence>[^(\s]*)\(.*?\)(?P=fence)"
                                 |"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'))
      | (?P<number>\.?\d(?:[eEpP][-+]|'\w|[\w.])*)
      | (?P<name>\w+)
      | (?P<mark>::|->|\+\+|--|<=>|<<=?|&&|\|\||[-+*/%^&|<>=!]=|\S)""",
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str  # comment, directive, string, number, name, keyword, type or mark
    text: str
    line: int
    offset: int


def tokenize(text: str) -> list[Token]:
    tokens = []
    line, counted = 1, 0
    for match in _TOKEN.finditer(text):
        word, offset = match.group(), match.start()
        line += text.count("\n", counted, offset)
        counted = offset
        kind = "keyword" if word in KEYWORDS else "type" if word in TYPES else match.lastgroup
        tokens.append(Token(kind or "mark", word, line, offset))
    return tokens


def closing(tokens: list[Token], opening: int) -> int:
    """The index of the bracket that closes the given one, or the last index if none does."""
    left = tokens[opening].text
    right = {"(": ")", "[": "]", "{": "}", "<": ">"}[left]
    depth = 0
    for index in range(opening, len(tokens)):
        depth += (tokens[index].text == left) - (tokens[index].text == right)
        if depth == 0:
            return index
    return len(tokens) - 1
