"""What Doxygen is shown of a module: its exports with their `///` comments, and nothing else."""

import re
from typing import NamedTuple

from .book import Book
from .maths import Typesetter
from .problems import Place
from .source import Source

_MATHS_OR_CODE = re.compile(r"`[^`]*`|\$\$(.+?)\$\$|\$([^$]+)\$")


class Exports(NamedTuple):
    text: str
    origins: list[int]  # for each line of the text, its line in the source


def interface_files(book: Book, folder: str) -> list[Source]:
    """A module's interface units, in the order that its primary interface lists them."""
    sources = [source for source in book.sources_in(folder) if source.name.endswith(".cppm")]
    listed = re.findall(r"import :(\w+)", "".join(s.text for s in sources if _is_primary(s)))
    stems = [*listed, *(source.name.removesuffix(".cppm") for source in sources)]
    return sorted(sources, key=lambda source: stems.index(source.name.removesuffix(".cppm")))


def module_comment(book: Book, folder: str) -> tuple[str, Place]:
    """The `///` comment above `export module lsq.NAME;`, as Markdown."""
    for source in filter(_is_primary, book.sources_in(folder)):
        line = next(n for n, text in source.lines.items() if text.startswith("export module"))
        first = line
        while source.lines.get(first - 1, "").startswith("///"):
            first -= 1
        if first == line:
            fix = "Say what it is for in a /// comment directly above this line"
            book.problems.add(Place(source.path, line), "this module is undocumented", fix)
        comment = source.comment(list(range(first, line))).removeprefix("@file\n")
        return re.sub(r"#(lsq(?:::\w+)+)", r"`\1`", comment), Place(source.path, first)
    return "", Place(f"{folder}/CMakeLists.txt")


def exports_of(source: Source, typesetter: Typesetter) -> Exports:
    lines: list[tuple[str, int]] = []
    for declaration in source.declarations:
        if not declaration.exported:
            continue
        namespaces = [name for name in declaration.namespace.split("::") if name]
        opening = "".join(f"/** Exports. */ namespace {name} {{ " for name in namespaces)
        lines.append((opening, declaration.first))
        for number in source.with_comments(declaration):
            text = re.sub(r"^\s*export ", "", source.lines[number])
            code, mark, comment = text.partition("///")
            comment = _with_stand_ins(comment, Place(source.path, number), typesetter)
            if not text.lstrip().startswith("//|"):
                lines.append((code + mark + comment, number))
        lines.append(("}" * len(namespaces), declaration.last))
    return Exports("".join(f"{text}\n" for text, _ in lines), [number for _, number in lines])


def _with_stand_ins(comment: str, place: Place, typesetter: Typesetter) -> str:
    def stand_in(match: re.Match[str]) -> str:
        tex = match[1] or match[2]
        return typesetter.add(tex, place, display=bool(match[1])) if tex else match[0]

    return _MATHS_OR_CODE.sub(stand_in, comment)


def _is_primary(source: Source) -> bool:
    return re.search(r"^export module [\w.]+;", source.text, re.M) is not None
