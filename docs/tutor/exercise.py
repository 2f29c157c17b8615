"""Reads the exercises from chapters/*/exercises/. docs/manual/practice.md gives their format."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

_FENCE = re.compile(r"^```\w+\n(.*?)^```\n?", re.M | re.S)
_FUNCTION = re.compile(
    r"(?P<setting>.*\n\n)(?P<signature>\w[^{;]*?(?P<name>\w+)\([^{;]*\)) \{\n(?P<body>.*)\}\n", re.S
)
_HEADER = re.compile(r"^(?:#include|import) .*\n+", re.M)
_REREAD = re.compile(r"^Reread \[(.+)\]\((.*page\.md)#.+\)\.?$", re.M)


class TutorError(Exception):
    """Something other than the answer is wrong. The message says what."""


class Passage(NamedTuple):
    """Markdown, and the line of the exercise's file that it starts on."""

    text: str
    line: int


class Mistake(NamedTuple):
    title: str
    diagnosis: str
    body: str  # the solution's body with the mistake made


@dataclass(frozen=True)
class Exercise:
    path: Path
    title: str
    task: Passage
    reread: str  # the heading of a section
    reread_page: Path
    hints: tuple[Passage, ...]
    explanation: Passage
    headers: tuple[str, ...]  # the #include and import lines
    setting: str  # what stands between them and the function
    signature: str
    function: str
    body: str
    planted: Mistake | None
    mistakes: tuple[Mistake, ...]  # the planted one included
    other_bodies: tuple[str, ...]
    trial: str

    @property
    def name(self) -> str:
        return self.path.stem.partition("-")[2]

    @property
    def chapter(self) -> str:
        """The name of the chapter's folder."""
        return self.path.parents[1].name

    @property
    def chapter_number(self) -> int:
        return int(self.chapter.partition("-")[0])

    @property
    def question(self) -> str:
        """The task without its link, which a terminal could not follow."""
        return _REREAD.sub("", self.task.text).strip()

    @property
    def starter_body(self) -> str:
        if self.planted:
            return self.planted.body
        nothing = "0" if self.signature.startswith("double ") else "{}"
        return f"  // Your code goes here.\n  return {nothing};\n"

    def definition(self, body: str) -> str:
        return f"{self.signature} {{\n{body}}}\n"

    def program(self, body: str) -> str:
        """A whole C++ file whose function has this body."""
        includes = "".join(f"{line}\n" for line in self.headers if line.startswith("#"))
        imports = "".join(f"{line}\n" for line in self.headers if not line.startswith("#"))
        return f"{includes}\n{imports}\n{self.setting}{self.definition(body)}"


def exercise_files(chapter: Path) -> list[Path]:
    return sorted(chapter.glob("exercises/[0-9]*-*.md"))


def find_exercises(root: Path) -> list[Exercise]:
    """All the exercises of a checkout, in the book's order."""
    chapters = sorted(root.glob("chapters/*"))
    return [read_exercise(file) for chapter in chapters for file in exercise_files(chapter)]


def read_exercise(path: Path) -> Exercise:
    try:
        return _parse(path, Passage(path.read_text(encoding="utf-8-sig"), 1))
    except ValueError as error:
        raise TutorError(f"{path}: {error}") from error


def _parse(path: Path, whole: Passage) -> Exercise:
    opening, sections = _split(whole, r"^## (.+)\n")
    titled = list(_split(opening, r"^# (.+)\n")[1].items())
    for heading in ("Hints", "Solution", "Mistakes", "Other right answers", "Trial"):
        if heading not in sections:
            raise ValueError(f"the section `## {heading}` is missing")
    reread = _REREAD.search(opening.text)
    if len(titled) != 1 or not reread:
        raise ValueError(
            "it needs one `# Title`, and a line `Reread [Heading](../page.md#anchor).`"
        )

    code, explanation = _code_and_prose(sections["Solution"])
    function = _FUNCTION.fullmatch(code)
    if not function:
        raise ValueError("the solution must end with a blank line and then one function")
    planted = _mistakes(sections.get("Planted bug", Passage("", 0)), function["body"])
    hints = _split(sections["Hints"], r"^(\d+)\. ")[1].values()
    return Exercise(
        path=path,
        title=titled[0][0],
        task=titled[0][1],
        reread=reread[1],
        reread_page=(path.parent / reread[2]).resolve(),
        hints=tuple(Passage(textwrap.dedent(f"   {text}"), line) for text, line in hints),
        explanation=explanation,
        headers=tuple(line.strip() for line in _HEADER.findall(function["setting"])),
        setting=_HEADER.sub("", function["setting"]),
        signature=function["signature"],
        function=function["name"],
        body=function["body"],
        planted=planted[0] if planted else None,
        mistakes=planted + _mistakes(sections["Mistakes"], function["body"]),
        other_bodies=tuple(_FENCE.findall(sections["Other right answers"].text)),
        trial=_code_and_prose(sections["Trial"])[0],
    )


def _split(passage: Passage, heading: str) -> tuple[Passage, dict[str, Passage]]:
    """What comes before the first heading, and what comes under each."""
    text, line = passage
    found = list(re.finditer(heading, text, re.M))
    ends = [match.start() for match in found] + [len(text)]
    parts = {
        match[1]: Passage(text[match.end() : end], line + text.count("\n", 0, match.end()))
        for match, end in zip(found, ends[1:], strict=True)
    }
    if len(parts) < len(found):
        raise ValueError(f"a heading is repeated below line {line}")
    return Passage(text[: ends[0]], line), parts


def _code_and_prose(passage: Passage) -> tuple[str, Passage]:
    text, line = passage
    fence = _FENCE.search(text)
    if not fence:
        raise ValueError(f"the section at line {line} needs a fenced block of code")
    return fence[1], Passage(text[fence.end() :], line + text.count("\n", 0, fence.end()))


def _mistakes(section: Passage, body: str) -> tuple[Mistake, ...]:
    mistakes = []
    for title, passage in _split(section, r"^### (.+)\n")[1].items():
        edits, diagnosis = _code_and_prose(passage)
        mistakes.append(Mistake(title, diagnosis.text.strip(), _edit(body, edits, title)))
    return tuple(mistakes)


def _edit(body: str, edits: str, title: str) -> str:
    """Each run of `- ` lines is a text to find, and the `+ ` lines under it replace it."""
    for runs in re.findall(r"((?:^-.*\n)+)((?:^\+.*\n)*)", edits, re.M):
        old, new = ("\n".join(line[2:] for line in run.splitlines()) for run in runs)
        if old not in body:
            raise ValueError(f"“{title}” edits `{old}`, which is not in the solution")
        body = body.replace(old, new)
    return body
