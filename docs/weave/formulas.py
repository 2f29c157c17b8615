"""Display formulas, and the links that a numbered one carries to its code and its test."""

import re
from html import escape
from typing import TYPE_CHECKING

from .equations import LABEL, Equation
from .markup import QUOTED
from .maths import split_at_wide_spaces
from .problems import Place
from .results import MISSING, Results

if TYPE_CHECKING:
    from .prose import Prose


def with_values(results: Results | None, text: str, place: Place, tex: bool = True) -> str:
    """A text with each `{{name}}` filled in."""

    def value(match: re.Match[str]) -> str:
        printed = results.value(match, place) if results else match["literal"] or MISSING
        return _as_tex(printed) if tex else printed

    return QUOTED.sub(value, text)


def _as_tex(value: str) -> str:
    if power := re.fullmatch(r"([-+]?[\d.]+)[eE]([-+]?\d+)", value):
        return rf"{{{power[1]} \times 10^{{{int(power[2])}}}}}"
    if re.fullmatch(r"[A-Za-z]{2,}", value):
        return rf"\text{{{value}}}"
    return "{" + value.replace(",", "{,}").replace("%", r"\%") + "}"


def display_formula(prose: "Prose", tex: str, place: Place, tag: str = "", anchor: str = "") -> str:
    parts = split_at_wide_spaces(with_values(prose.results, tex, place))
    formula = "".join(prose.context.typesetter.add(p, place, prose.symbols, True) for p in parts)
    identifier = f' id="{anchor}"' * bool(anchor)
    return (
        f'<span class="equation"{identifier}><span class="formula">{formula}</span>{tag}</span>\n'
    )


def numbered_formula(prose: "Prose", tex: str, place: Place) -> str | None:
    """The formula with its number and links, if it has a label."""
    label = LABEL.search(tex)
    if not label:
        return None
    equation = prose.context.equations.get(label[1])
    if equation and prose.in_row:
        return show_equation(prose, equation)
    if not prose.in_row:
        fix = f"Move it beside the line that computes it, and write `@equation {label[1]}` here"
        prose.context.book.problems.add(place, "a \\label is allowed only in a //| row", fix)
    return display_formula(prose, LABEL.sub("", tex), place)


def proof(prose: "Prose", equation: Equation) -> str:
    """Links to the line that computes an equation, and to its test."""
    links = (
        f'<a href="{prose.context.link_to_source(*place)}" title="{escape(str(place))}">{word}</a>'
        for word, place in (
            (prose.say("source"), equation.code),
            (prose.say("test"), equation.test),
        )
        if place
    )
    return f'<span class="proof">{"".join(links)}</span>'


def show_equation(prose: "Prose", equation: Equation, anchored: bool = True) -> str:
    context = prose.context
    number = f'<a class="eqref" href="{equation.url}">({equation.number})</a>'
    tag = f'<span class="tag">{number}{proof(prose, equation)}</span>'
    first = anchored and not prose.anchors[equation.anchor]
    prose.anchors[equation.anchor] += anchored
    owner = context.results[equation.page] if equation.page else prose.results
    tex = with_values(owner, equation.tex, equation.place)
    return display_formula(prose, tex, equation.place, tag, equation.anchor * first)
