"""The slips that a hand might make in the code beside an equation."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from weave.source import Row, Source
from weave.tokens import Token, closing

_OPPOSITE = {"+": "-", "-": "+", "+=": "-=", "-=": "+="}
_NUMBER_FACTOR = re.compile(r"[\s*/]*\d[\w.]*[\s*]*")


class Mutant(NamedTuple):
    """The text of a file from `start` up to `end`, replaced."""

    line: int
    start: int
    end: int
    replacement: str

    def apply(self, text: str) -> str:
        return text[: self.start] + self.replacement + text[self.end :]


def mutants_of(source: Source, row: Row) -> tuple[list[Mutant], list[Mutant]]:
    """Flipped signs and dropped factors; and, for code that has neither, negated results.

    The slip that is easiest to miss comes first: a lost number, such as a ½. The others run from
    the last line up, since that line usually gives the result.
    """
    tokens = [token for token in source.code_tokens if token.line in row.code]
    places = list(_outside_bookkeeping(tokens))
    slips = [mutant for index in places if (mutant := _slip(source.text, tokens, index))]
    negations = [mutant for index in places if (mutant := _negation(source.text, tokens, index))]

    def order(mutant: Mutant) -> tuple[bool, int]:
        return not _NUMBER_FACTOR.fullmatch(source.text, mutant.start, mutant.end), -mutant.line

    return sorted(slips, key=order), sorted(negations, key=order)


def _outside_bookkeeping(tokens: list[Token]) -> Iterator[int]:
    """Leaves out subscripts, slices, conditions and loop headers, which no formula shows."""
    index = 0
    while index < len(tokens) - 1:
        word, following = tokens[index].text, tokens[index + 1].text
        if word == "[":
            index = closing(tokens, index)
        elif word in ("for", "if", "while", "first", "subspan", "column") and following == "(":
            index = closing(tokens, index + 1)
        else:
            yield index
        index += 1


def _slip(text: str, tokens: list[Token], index: int) -> Mutant | None:
    before, token, after = tokens[index - 1], tokens[index], tokens[index + 1]
    # clang-format puts a space after an operator just when it has two operands.
    if not text[_end(token)].isspace():
        return Mutant(token.line, token.offset, _end(token), "") if token.text == "-" else None
    if token.text in _OPPOSITE:
        return Mutant(token.line, token.offset, _end(token), _OPPOSITE[token.text])
    if token.text in ("*=", "/="):
        return Mutant(token.line, after.offset, _end_of_statement(text, token), "1")
    if token.text == "*" and before.kind == "number" and tokens[index - 2].text != "/":
        return Mutant(token.line, before.offset, after.offset, "")
    if token.text in ("*", "/") and text[token.offset - 1].isspace():
        return Mutant(token.line, _end(before), _end_of_operand(tokens, index + 1), "")
    return None


def _negation(text: str, tokens: list[Token], index: int) -> Mutant | None:
    token, start = tokens[index], tokens[index + 1].offset
    if token.text not in ("return", "=") or tokens[index + 1].text in ("0", ";"):
        return None
    end = _end_of_statement(text, token)
    return Mutant(token.line, start, end, f"-1 * ({text[start:end]})")


def _end(token: Token) -> int:
    return token.offset + len(token.text)


def _end_of_statement(text: str, token: Token) -> int:
    return text.index(";", token.offset)


def _end_of_operand(tokens: list[Token], index: int) -> int:
    """Where a name, number or bracket ends, with its members, calls and subscripts."""
    while True:
        if tokens[index].text in ("(", "[", "<"):
            index = closing(tokens, index)
        words = [token.text for token in tokens[index : index + 2]]
        goes_on = words[0] in ("-", "*", "::", ".", "->", "static_cast")
        if len(words) < 2 or not (goes_on or words[1] in ("(", "[", "::", ".", "->")):
            return _end(tokens[index])
        index += 1
