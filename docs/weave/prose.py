"""Markdown as HTML. Every passage of every page is translated, checked and rendered here."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from html import escape

from markdown_it.token import Token

from .book import Kind, Page
from .context import Context
from .formulas import display_formula, numbered_formula, with_values
from .links import is_external, resolve_link
from .listing import snippet
from .markup import PARSER, QUOTED, Directive, first_line, parse_blocks, slug
from .notation import Symbol
from .problems import Place
from .results import Results

ASIDES = {"C++.": "cpp", "Beside the articles.": "articles", "Note.": "note"}
_ASIDE = re.compile(rf"\*\*({'|'.join(map(re.escape, ASIDES))})\*\*\s*(.*)", re.DOTALL)


@cache
def _phrase_html(phrase: str) -> str:
    return str(PARSER.renderInline(phrase))


@dataclass
class Prose:
    """Renders the prose of one page, and gathers its headings."""

    context: Context
    page: Page | None = None  # whose quoted results and notation apply
    symbols: tuple[Symbol, ...] = ()
    directive: Callable[["Prose", Directive], str] | None = None
    in_row: bool = False
    outline: list[tuple[int, str, str]] = field(default_factory=list)
    anchors: Counter[str] = field(default_factory=Counter)
    assets: list[str] = field(default_factory=list)  # the page's own .css and .js, by address

    @property
    def results(self) -> Results | None:
        return self.context.results[self.page] if self.page else None

    def for_rows_of(self, folder: str) -> "Prose":
        """For commentary. Code from elsewhere brings its own page's notation along."""
        owner = self.context.book.page_in(folder)
        brought = self.context.notation[owner] if owner and owner is not self.page else []
        taken = {variable for symbol in brought for variable in symbol.variables}
        kept = (symbol for symbol in self.symbols if taken.isdisjoint(symbol.variables))
        return replace(self, symbols=(*brought, *kept), directive=None, in_row=True)

    def say(self, english: str, **values: object) -> str:
        """An interface phrase. The values are HTML."""
        phrase = _phrase_html(self.context.edition.phrase(english))
        return re.sub(r"\{(\w+)\}", lambda match: str(values[match[1]]), phrase)

    def heading(self, level: int, english: str, shown: str) -> str:
        """A heading whose anchor comes from its English, and so is the same in every edition."""
        anchor = slug(english)
        self.anchors[anchor] += 1
        anchor += f"-{self.anchors[anchor] - 1}" * (self.anchors[anchor] > 1)
        self.outline.append((level, anchor, re.sub(r"</?a\b[^>]*>", "", shown)))
        mark = f'<a class="permalink" href="#{anchor}" aria-hidden="true" tabindex="-1"></a>'
        return f'<h{level} id="{anchor}">{shown}{mark}</h{level}>\n'

    def blocks(self, text: str, place: Place) -> str:
        return self.tokens(parse_blocks(text), place)

    def tokens(self, tokens: list[Token], place: Place) -> str:
        """Blocks of a text whose first line is at the given place."""
        parts, here = [], place
        for index, token in enumerate(tokens):
            here = place.down(first_line(token)) if token.map else here
            if token.type == "inline":
                passage = self.passage(token.content, here)
                if (opening := tokens[index - 1]).type == "heading_open":
                    level = min(int(opening.tag[1]) + self.in_row, 6)
                    passage = self.heading(level, token.content, passage)
                parts.append(passage)
            elif not token.type.startswith("heading"):
                parts.append(self._block(tokens, index, here))
        return "".join(parts)

    def passage(self, english: str, place: Place) -> str:
        """A paragraph, heading or cell, in the edition's language."""
        if aside := _ASIDE.match(english):
            return f"<strong>{self.say(aside[1])}</strong> {self.passage(aside[2], place)}"
        return self.untranslated(self.context.edition.passage(english, place), place)

    def untranslated(self, text: str, place: Place) -> str:
        """A passage that is the same in every edition."""
        parts, searched, in_link = [], 0, False
        for token in PARSER.parseInline(text)[0].children or []:
            written = str(token.attrs.get("href") or token.attrs.get("src") or token.content)
            searched = max(searched, text.find(written, searched))
            in_link = token.type == "link_open" or (in_link and token.type != "link_close")
            parts.append(self._inline(token, place.down(text.count("\n", 0, searched)), in_link))
        return "".join(parts)

    def plain(self, english: str, place: Place) -> str:
        """A passage as the value of an attribute, such as alt text."""
        self._check_numbers(english, place)
        text = with_values(
            self.results, self.context.edition.passage(english, place), place, tex=False
        )
        return escape(re.sub(r"[$`\\]", "", text))

    def _block(self, tokens: list[Token], index: int, place: Place) -> str:
        token = tokens[index]
        match token.type:
            case "directive" if self.directive:
                return self.directive(self, Directive(token.info, token.content, place))
            case "directive":
                self.context.book.problems.add(
                    place, "a directive cannot stand here", "Move it to page.md"
                )
                return ""
            case "display_maths":
                return self._display(token.content, place)
            case "fence" | "code_block":
                text = self._known_values(token.content, place)
                links = self.context.names.in_example(text, place.down(1))
                code = snippet(text, token.info.strip(), links)
                return f'<div class="snippet copyable"><pre>{code}</pre></div>\n'
            case "table_open":
                return '<div class="table"><table>'
            case "table_close":
                return "</table></div>\n"
            case "blockquote_open":
                opening = _ASIDE.match(tokens[index + 2].content if tokens[index + 2 :] else "")
                kind = ASIDES[opening[1]] if opening else None
                return f'<blockquote class="aside {kind}" role="note">' if kind else "<blockquote>"
        return str(PARSER.renderer.renderToken(tokens, index, PARSER.options, {}))  # type: ignore[attr-defined]

    def _inline(self, token: Token, place: Place, in_link: bool) -> str:
        text, problems = token.content, self.context.book.problems
        match token.type:
            case "text":
                self._check_numbers(text, place)
            case "maths":
                self._check_numbers(text, place)
                tex = with_values(self.results, text, place)
                return self.context.typesetter.add(tex, place, self.symbols)
            case "display_maths":
                return self._display(text, place)
            case "quoted":
                value = with_values(self.results, text, place, tex=False)
                value = escape(re.sub(r"^-(?=[\d.])", "−", value))
                return f'<span class="result">{value}</span>' if "e-" in value else value
            case "eqref" if equation := self.context.equations.get(text):
                return f'<a class="eqref" href="{equation.url}">({equation.number})</a>'
            case "eqref":
                problems.add(
                    place, f"no equation has the label `{text}`", "Cite a \\label of a //| row"
                )
                return "(?)"
            case "stray_tex":
                fix = "Put maths between a pair of $ signs, and write a dollar as \\$"
                problems.add(place, f"`{text}` would show as raw LaTeX", fix)
            case "code_inline":
                return self._code(text, place, in_link)
            case "link_open":
                address = resolve_link(self.context, str(token.attrs["href"]), place)
                return f'<a href="{escape(address)}">' if address else "<a>"
            case "image":
                return self._image(str(token.attrs["src"]), text, place)
            case _:
                return str(PARSER.renderer.renderInline([token], PARSER.options, {}))  # type: ignore[attr-defined]
        return escape(text, quote=False)

    def _display(self, tex: str, place: Place) -> str:
        self._check_numbers(tex, place)
        return numbered_formula(self, tex, place) or display_formula(self, tex, place)

    def _code(self, text: str, place: Place, in_link: bool) -> str:
        if re.fullmatch(r"[-+\d.e]+", text):
            self._check_numbers(text, place)
        shown = escape(self._known_values(text, place), quote=False)
        if keys := " ".join(symbol.key for symbol in self.symbols if text in symbol.variables):
            return f'<code data-symbol="{keys}">{shown}</code>'
        address = self.context.names.in_prose(text, place)
        code = f"<code{' class=short' * (len(text) < 24)}>{shown}</code>"
        return f'<a href="{address}">{code}</a>' if address and not in_link else code

    def _image(self, written: str, alt: str, place: Place) -> str:
        if is_external(written):
            fix = "Commit it, and link to the file"
            self.context.book.problems.add(place, "this image would need the network", fix)
        elif address := resolve_link(self.context, written, place):
            if not alt.strip():
                self.context.book.problems.add(
                    place, "this image has no alt text", "Say what it shows"
                )
            return f'<img src="{escape(address)}" alt="{self.plain(alt, place)}">'
        return escape(alt)

    def _known_values(self, code: str, place: Place) -> str:
        """In code, double braces may be C++, so only what is surely a quote is filled in."""
        results = self.results
        if results is None or results.page.kind is Kind.MANUAL:
            return code
        return QUOTED.sub(
            lambda m: (
                results.value(m, place) if m["literal"] or m["name"] in results.values else m[0]
            ),
            code,
        )

    def _check_numbers(self, text: str, place: Place) -> None:
        for number in self.results.typed_numbers(text) if self.results else []:
            self.context.book.problems.add(
                place,
                f"{number} is typed in, and is in neither the page's output nor its code",
                f"Fill it in with @quote, or write {{{{={number}}}}} if it comes from elsewhere",
            )
