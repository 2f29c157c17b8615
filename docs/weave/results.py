"""The numbers that a page's prose may state: those its runs print and those in its code."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from .book import Book, Kind, Page
from .excerpts import excerpts_of
from .markup import QUOTED
from .problems import Place
from .runs import Run

MISSING = "…"

_VALUE = r"([-+−]?(?:\d[\d,']*)?\.?\d+(?:[eE][-+]?\d+)?(?!\w)|[-+]?\w(?:[\w./-]*\w)?)"
# Not a section (§2.11), a version (21.1.8) or part of a name.
_DECIMAL = re.compile(r"(?<![\d.§_A-Za-z])(?<!§ )\d+\.\d+(?!\.?\d)")


@dataclass
class Results:
    book: Book
    page: Page
    runs: dict[str, Run]
    values: dict[str, str] = field(default_factory=dict)
    elsewhere: list["Results"] = field(default_factory=list)  # whose numbers it may state too

    def pick_run(self, argument: str, place: Place) -> tuple[Run | None, str]:
        """The run that `NAME: rest` or just `rest` means, and the rest."""
        name, colon, rest = argument.partition(":")
        if colon and name in self.runs:
            return self.runs[name], rest.strip()
        if "default" not in self.runs:
            fix = "Declare one with `@run NAME $ PROGRAM`, and write `NAME:` here"
            self.book.problems.add(place, "this names none of the page's runs", fix)
        return self.runs.get("default"), argument

    def value(self, match: re.Match[str], place: Place) -> str:
        """What a `{{name}}` or `{{=literal}}` stands for."""
        if match["literal"]:
            return match["literal"]
        name = match["name"]
        if name not in self.values:
            fix = f"Add a `@quote` line with {{{name}}} where the output has the value"
            self.book.problems.add(place, f"nothing on this page quotes `{name}`", fix)
        value = self.values.get(name, MISSING)
        if match["format"] and value != MISSING:
            try:
                return format(float(value), match["format"])
            except ValueError:
                self.book.problems.add(
                    place, f"`{name}` is “{value}”, not a number", "Remove the format"
                )
        return value

    def typed_numbers(self, text: str) -> list[str]:
        """The decimals of three or more digits that no run or source backs up."""
        if self.page.kind is Kind.MANUAL or not self._complete:
            return []
        return [
            number
            for number in _DECIMAL.findall(re.sub(r"\\[A-Za-z]+", " ", QUOTED.sub(" ", text)))
            if len(number.replace(".", "").lstrip("0")) >= 3
            and not any(number in results._known for results in (self, *self.elsewhere))
        ]

    @property
    def _complete(self) -> bool:
        return all(r.output is not None for s in (self, *self.elsewhere) for r in s.runs.values())

    @cached_property
    def _known(self) -> set[str]:
        sources = self.book.sources_in(self.page.folder)
        sources += [excerpt.source for excerpt in excerpts_of(self.book, self.page)]
        texts = [f"{run.command}\n{run.output}" for run in self.runs.values()]
        texts += [source.lines[number] for source in sources for number in source.plain_lines]
        return set(re.findall(r"\d+\.\d+", "\n".join(texts)))


def gather_results(book: Book, page: Page, runs: dict[str, Run]) -> Results:
    results = Results(book, page, runs)
    for _, argument, place in page.directives("quote"):
        run, text = results.pick_run(argument, place)
        names = re.findall(r"\{(\w*)\}", text)
        found = _first_match(text, run.output or "") if run else None
        if run and run.output is not None and found is None:
            fault = f"no line that `{run.command}` prints matches “{text}”"
            book.problems.add(place, fault, "Make the @quote read as the output does")
        for name, value in zip(names, found or [MISSING] * len(names), strict=True):
            if name and name in results.values:
                book.problems.add(place, f"`{name}` is quoted twice", "Give each its own name")
            results.values.setdefault(name, value)
    return results


def _first_match(text: str, output: str) -> tuple[str, ...] | None:
    literals = re.split(r"\{\w*\}", text.strip())
    pattern = _VALUE.join(r"\s+".join(map(re.escape, re.split(r"\s+", part))) for part in literals)
    # Without the guards, "10 {loss}" would match the line of epoch 110.
    before = r"(?<![\w.])" if re.match(r"[\w{]", text) else ""
    after = r"(?!\w|\.\d)" if re.search(r"\w$", text) else ""
    regex = re.compile(before + pattern + after)
    return next((m.groups() for line in output.splitlines() if (m := regex.search(line))), None)
