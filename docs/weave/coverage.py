"""Checks that code which computes something has commentary, and has it close by."""

from collections.abc import Iterator

from .declarations import Declaration
from .problems import Place, Problems
from .source import Source
from .tokens import Token, closing

MOST_LINES_UNDER_A_FORMULA = 6
MOST_LINES_IN_A_ROW = 14

_ARITHMETIC = frozenset(["+", "-", "*", "/", "%", "^", "<<"])
_COMPUTING = _ARITHMETIC | {"(", "=", "?", "++", "--", "+=", "-=", "*=", "/=", "^=", "==", "!="}


def check_commentary(source: Source, within: range, problems: Problems) -> None:
    explained: set[int] = set()
    for row in source.rows(within):
        if not row.commentary:
            continue
        explained.update(row.code)
        length = sum(not source.lines[n].lstrip().startswith("//") for n in row.code)
        formula = "$$" in row.commentary
        limit = MOST_LINES_UNDER_A_FORMULA if formula else MOST_LINES_IN_A_ROW
        if length > limit:
            problems.add(
                row.place,
                f"this {'formula' if formula else 'commentary'} stands over {length} lines of "
                f"code, and the most is {limit}",
                "Split the row with another //| comment",
            )

    bare = {
        token.line
        for declaration in source.declarations
        for token in _computing_tokens(declaration)
        if token.line in within and token.line not in explained
    }
    for row in source.rows(within):
        if lines := sorted(bare.intersection(row.code)):
            problems.add(
                Place(source.path, lines[0]),
                "this statement computes something but has no commentary",
                "Put a //| comment above it, with no blank line between them",
            )


def _computing_tokens(declaration: Declaration) -> Iterator[Token]:
    body = declaration.body
    if declaration.kind == "value":
        yield from (token for token in body[1:] if token.text in _ARITHMETIC)
        return
    index = 0
    while index < len(body):
        if body[index].text in _COMPUTING:
            yield body[index]
        index = _end_of_plumbing(body, index) + 1


def _end_of_plumbing(tokens: list[Token], index: int) -> int:
    """Skips a `catch` clause, a `using`, a `throw`, or an `if` that only throws."""
    word = tokens[index].text
    if word in ("if", "catch") and tokens[index + 1 :] and tokens[index + 1].text == "(":
        end = closing(tokens, index + 1)
        throws = "throw" in (token.text for token in tokens[end + 1 : end + 3])
        return end if throws or word == "catch" else index
    if word in ("throw", "using"):
        return next((i for i in range(index, len(tokens)) if tokens[i].text == ";"), index)
    return index
