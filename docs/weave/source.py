"""A source file, and the rows of commentary and code that it is read as."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from .declarations import Declaration, find_declarations
from .problems import Place
from .tokens import Token, tokenize

CPP_SUFFIXES = (".cppm", ".cpp", ".hpp", ".h")


@dataclass
class Row:
    """A run of `//|` lines and the code under it. Either may be missing."""

    place: Place
    commentary: str = ""
    summary: str = ""  # the `///` comment above the code, which stands in for commentary
    code: list[int] = field(default_factory=list)  # line numbers


@dataclass
class Source:
    path: str
    text: str

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def is_cpp(self) -> bool:
        return self.path.endswith(CPP_SUFFIXES)

    @cached_property
    def lines(self) -> dict[int, str]:
        return dict(enumerate(self.text.removesuffix("\n").split("\n"), start=1))

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenize(self.text) if self.is_cpp else []

    @cached_property
    def code_tokens(self) -> list[Token]:
        return [token for token in self.tokens if token.kind not in ("comment", "directive")]

    @cached_property
    def declarations(self) -> list[Declaration]:
        return list(find_declarations(self.code_tokens))

    @cached_property
    def modules(self) -> set[str]:
        """The book's modules that this file imports or belongs to."""
        return set(re.findall(r"^(?:export )?(?:import|module) lsq\.(\w+)", self.text, re.M))

    @cached_property
    def plain_lines(self) -> list[int]:
        """Every line but the commentary, and the blank lines that only set it apart."""
        kept: list[int] = []
        for number, line in self.lines.items():
            after_blank = not kept or not self.lines[kept[-1]].strip()
            if not self._starts(number, "//|") and (line.strip() or not after_blank):
                kept.append(number)
        return kept

    def with_comments(self, declaration: Declaration) -> range:
        """The lines of a declaration, with the comments directly above it."""
        first = declaration.first
        while self._starts(first - 1, "//"):
            first -= 1
        return range(first, declaration.last + 1)

    def comment(self, numbers: list[int]) -> str:
        """The text of `//|` or `///` lines."""
        return "\n".join(self.lines[number].strip()[3:].removeprefix(" ") for number in numbers)

    def rows(self, within: range | None = None) -> list[Row]:
        """The rows of the given lines, or of the whole file."""
        rows: list[Row] = []
        for block in self._blocks(within or range(1, len(self.lines) + 1)):
            commentary = [number for number in block if self._starts(number, "//|")]
            code = [number for number in block if number not in commentary]
            summary = []
            while code and self._starts(code[0], "///"):
                summary.append(code.pop(0))
            while code and self._starts(code[-1], "///"):
                code.pop()
            if commentary:
                rows.append(
                    Row(Place(self.path, commentary[0]), self.comment(commentary), "", code)
                )
            elif code:
                rows.append(Row(Place(self.path, block[0]), "", self.comment(summary), code))
        return rows

    def _starts(self, number: int, mark: str) -> bool:
        return self.lines.get(number, "").lstrip().startswith(mark)

    def _blocks(self, numbers: range) -> list[list[int]]:
        """Splits at each blank line, and before each `//|` run."""
        blocks: list[list[int]] = [[]]
        for number in numbers:
            blank = not self.lines[number].strip()
            if blank or (self._starts(number, "//|") and not self._starts(number - 1, "//|")):
                blocks.append([])
            if not blank:
                blocks[-1].append(number)
        return [block for block in blocks if block]
