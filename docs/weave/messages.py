"""What a translator is given of a passage, and what a translation must keep of it."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from markdown_it.token import Token

from .markup import PARSER
from .problems import Place, read_text

FORMULA = "$$…$$"  # stands for a display formula in the middle of a paragraph

_CODE_OR_DISPLAY = re.compile(r"(`+).+?\1|(?P<display>\$\$.+?\$\$)", re.DOTALL)
_IN_TEXT = re.compile(r"\{\w+\}|\d+\.\d+|\*")
_FREE_TO_ADD = ("formula", "code", "number")


def message_of(english: str) -> str:
    """The msgid. It is one line, so that wrapping the English anew changes nothing."""
    text = _CODE_OR_DISPLAY.sub(lambda match: FORMULA if match["display"] else match[0], english)
    return " ".join(text.split())


def with_formulas(translation: str, english: str) -> str:
    """A translation with the display formulas of its English put back, in order."""
    formulas = (match[0] for match in _CODE_OR_DISPLAY.finditer(english) if match["display"])
    return re.sub(re.escape(FORMULA), lambda _: next(formulas, FORMULA), translation)


def has_words(message: str) -> bool:
    """False for a cell that holds only a number, a formula or code, and for Chinese."""
    tokens = _tokens(message)
    return any(token.type == "text" and re.search("[A-Za-z]{2}", token.content) for token in tokens)


def faults_of(message: str, translation: str) -> list[str]:
    """How a translation departs from its English in what is the same in every language."""
    wanted, found = _fixed_parts(message), _fixed_parts(translation)
    faults = [f"lacks the {kind} {text}" for kind, text in sorted(wanted - found)]
    for kind, text in sorted(found - wanted):
        if text == "*":
            faults.append("shows a bare *: beside Chinese punctuation, write <b>…</b> or <i>…</i>")
        elif kind not in _FREE_TO_ADD:
            faults.append(f"adds the {kind} {text}")
    if translation.count(FORMULA) != message.count(FORMULA):
        faults.append(f"does not have {FORMULA} as often as the English")
    tags = [token.content for token in _tokens(translation) if token.type == "html_inline"]
    for tag in ("b", "i"):
        if tags.count(f"<{tag}>") != tags.count(f"</{tag}>"):
            faults.append(f"does not close its <{tag}>")
    return faults


@cache
def _tokens(text: str) -> list[Token]:
    return PARSER.parseInline(text)[0].children or []


def _fixed_parts(text: str) -> set[tuple[str, str]]:
    parts = set()
    for token in _tokens(text):
        content = token.content
        match token.type:
            case "maths":
                parts.add(("formula", f"${content}$"))
            case "display_maths":
                parts.add(("display formula", f"$${content}$$"))
            case "code_inline":
                parts.add(("code", f"`{content}`"))
            case "quoted":
                parts.add(("result", content))
            case "eqref":
                parts.add(("reference", f"\\eqref{{{content}}}"))
            case "stray_tex":
                parts.add(("raw LaTeX", content))
            case "link_open" | "image":
                parts.add(("link", str(token.attrs.get("href") or token.attrs.get("src"))))
            case "text":
                for part in _IN_TEXT.findall(content):
                    parts.add(("number" if part[0].isdigit() else "mark", part))
    return parts


def interface_phrases() -> Iterator[tuple[str, Place]]:
    """Each literal that the builder passes to `say`, whether or not this build comes by it."""
    for file in sorted(Path(__file__).parent.glob("*.py")):
        for node in ast.walk(ast.parse(read_text(file))):
            match node:
                case ast.Call(
                    func=ast.Attribute(attr="say") | ast.Name(id="say"),
                    args=[ast.Constant(value=str(english)), *_],
                ):
                    yield english, Place(f"docs/weave/{file.name}", node.lineno)
