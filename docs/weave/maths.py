"""Typesets formulas when the site is built, so that a page needs no script to show them."""

import hashlib
import json
import re
import shutil
import subprocess
from html import escape
from pathlib import Path
from typing import NamedTuple, TypedDict

from .notation import Symbol
from .problems import BuildError, Place, Problems

# A stand-in is one plain word, so it passes through Doxygen unchanged. Punctuation that touches
# it is taken along, so that it cannot wrap onto a line of its own.
_STAND_IN = re.compile(r"([(“（]?)lsqformula(\d+)x([,.;:!?)”，。；：、！？）]*(?:-?th\b)?)")
_SCRIPTS = [Path(__file__).with_name(name) for name in ("typeset.cjs", "symbols.cjs")]


class _Formula(NamedTuple):
    tex: str
    display: bool
    symbols: tuple[Symbol, ...]
    place: Place


class _Typeset(TypedDict, total=False):
    svg: str
    mathml: str
    glyphs: dict[str, str]
    error: str


class Typesetter:
    """Hands out a stand-in for each formula, typesets them all at once, and swaps them in."""

    def __init__(self, cache: Path) -> None:
        self._cache = cache
        self._formulas: list[_Formula] = []
        self._typeset: list[_Typeset] = []

    def add(
        self, tex: str, place: Place, symbols: tuple[Symbol, ...] = (), display: bool = False
    ) -> str:
        self._formulas.append(_Formula(tex.strip(), display, symbols, place))
        return f"lsqformula{len(self._formulas) - 1}x"

    def symbols_in(self, page: str) -> set[str]:
        """The keys of the symbols that the formulas of a page may show."""
        tables = {self._formulas[int(match[2])].symbols for match in _STAND_IN.finditer(page)}
        return {symbol.key for table in tables for symbol in table}

    def typeset(self, problems: Problems) -> None:
        requests = [
            json.dumps({"tex": tex, "display": display, "symbols": [s.spellings for s in symbols]})
            for tex, display, symbols, _ in self._formulas
        ]
        version = b"".join(script.read_bytes() for script in _SCRIPTS)
        salt = hashlib.sha256(version).hexdigest()
        keys = [hashlib.sha256((salt + request).encode()).hexdigest()[:24] for request in requests]
        known = json.loads(self._cache.read_bytes()) if self._cache.is_file() else {}
        if new := {key: r for key, r in zip(keys, requests, strict=True) if key not in known}:
            known.update(zip(new, _run_mathjax(list(new.values())), strict=True))
            draft = self._cache.with_suffix(".part")
            draft.write_text(json.dumps({key: known[key] for key in keys}))
            draft.replace(self._cache)
        self._typeset = [known[key] for key in keys]
        for formula, result in zip(self._formulas, self._typeset, strict=True):
            if "error" in result:
                fault = f"this formula does not typeset: {result['error']}"
                problems.add(
                    formula.place, fault, f"Mend the LaTeX of `{' '.join(formula.tex.split())}`"
                )

    def fill(self, page: str) -> str:
        """A page with its formulas in place, and each glyph that they use drawn once."""
        glyphs: dict[str, str] = {}

        def formula_html(match: re.Match[str]) -> str:
            formula, result = self._formulas[int(match[2])], self._typeset[int(match[2])]
            if "error" in result:
                return f'{match[1]}<code class="broken">{escape(formula.tex)}</code>{match[3]}'
            glyphs.update(result["glyphs"])
            svg = re.sub(
                r'data-symbol="(\d+)"',
                lambda row: f'data-symbol="{formula.symbols[int(row[1])].key}"',
                result["svg"],
            )
            spoken = f'<span class="spoken">{result["mathml"]}</span>'
            return f'<span class="maths">{match[1]}{svg}{spoken}{match[3]}</span>'

        page = _STAND_IN.sub(formula_html, page)
        paths = "".join(f'<path id="{name}" d="{outline}"/>' for name, outline in glyphs.items())
        sheet = f'<svg id="page-end" class="glyphs" aria-hidden="true"><defs>{paths}</defs></svg>'
        return page.replace("</body>", sheet + "</body>")


def split_at_wide_spaces(tex: str) -> list[str]:
    """The parts of a display formula that `\\qquad` separates. They may wrap on a narrow page."""
    parts, depth, start = [], 0, 0
    for match in re.finditer(r"\\[A-Za-z]+|\\.|[{}]", tex):
        depth += (match[0] in ("{", "\\left", "\\begin")) - (match[0] in ("}", "\\right", "\\end"))
        if match[0] == "\\qquad" and depth == 0:
            parts.append(tex[start : match.start()])
            start = match.end()
    return [part for part in (*parts, tex[start:]) if part.strip()]


def _run_mathjax(requests: list[str]) -> list[_Typeset]:
    if not shutil.which("mathjax-path"):
        raise BuildError(
            "MathJax is not installed. It is the package mathjax in environments/docs.yml"
        )
    folder = subprocess.check_output(["mathjax-path"], text=True).strip()
    done = subprocess.run(
        ["node", _SCRIPTS[0], Path(folder).parent],
        input=f"[{','.join(requests)}]",
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode != 0:
        raise BuildError(f"MathJax failed:\n{done.stderr}")
    results: list[_Typeset] = json.loads(done.stdout)
    return results
