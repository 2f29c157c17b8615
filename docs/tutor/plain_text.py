"""The exercises' Markdown and TeX as text for a terminal, or for a comment."""

import re
import textwrap

from .exercise import TutorError

WIDTH = 80

_SYMBOLS = {
    r"\eta": "η",
    r"\theta": "θ",
    r"\lambda": "λ",
    r"\mu": "μ",
    r"\sigma": "σ",
    r"\rho": "ρ",
    r"\sum": "Σ",
    r"\partial": "∂",
    r"\nabla": "∇",
    r"\top": "T",
    r"\leftarrow": "←",
    r"\cdot": "·",
    r"\times": "×",
    r"\pm": "±",
    r"\ge": "≥",
    r"\le": "≤",
    r"\dots": "…",
    r"\max": "max",
    r"\|": "‖",
    r"\,": " ",
    r"\qquad": "\t",
    r"\left": "",
    r"\right": "",
    "-": "−",
}
_ACCENTS = {r"\hat": "\u0302", r"\bar": "\u0304"}
_SCRIPTS = {
    "_": dict(zip("012ijk", "₀₁₂ᵢⱼₖ", strict=True)),
    "^": dict(zip("12−T", "¹²⁻ᵀ", strict=True)),
}
_SPAN = re.compile(r"(`[^`]+`)|\$([^$]+)\$|\[([^]]+)\]\([^)]+\)|\*([^*]+)\*")


def plain(markdown: str, first: str = "", rest: str = "") -> str:
    """Wrapped paragraphs. The first line starts with `first`, and the others with `rest`."""
    blocks = re.split(r"\n\n+|\n(?=\d\. )", markdown.strip())
    lines: list[str] = []
    for block in blocks:
        lines += [""] * bool(lines)
        if block.startswith("$$"):
            lines += [f"    {part.strip()}" for part in formula(block.strip("$")).split("\t")]
        else:
            words = _SPAN.sub(_span, " ".join(block.split()))
            hanging = "   " * bool(re.match(r"\d\. ", block))
            width = WIDTH - len(rest)
            lines += textwrap.wrap(words, width, subsequent_indent=hanging, break_on_hyphens=False)
    marked = ((rest if number else first) + line for number, line in enumerate(lines))
    return "\n".join(line.rstrip().replace("\xa0", " ") for line in marked)


def _span(match: re.Match[str]) -> str:
    """Code and maths are not broken across lines."""
    code, maths, link, emphasis = match.groups()
    return link or emphasis or (code or formula(maths)).replace(" ", "\xa0")


def formula(tex: str) -> str:
    """TeX on one line, with a tab for each `\\qquad`."""
    tokens = re.findall(r"\\[A-Za-z]+|\\.|.", " ".join(tex.split()))[::-1]
    return re.sub(r"(?<=[∂∇(]) | (?=[ )])", "", _group(tokens)).strip()


def _group(tokens: list[str]) -> str:
    """Consumes tokens, from the end of the list, up to a closing brace."""
    text = ""
    while tokens and tokens[-1] != "}":
        text += _item(tokens)
    del tokens[-1:]
    return text


def _argument(tokens: list[str]) -> str:
    while tokens[-1] == " ":
        tokens.pop()
    return _item(tokens).strip()


def _item(tokens: list[str]) -> str:
    token = tokens.pop()
    if token == "{":
        return _group(tokens)
    if token in _ACCENTS:
        return _argument(tokens) + _ACCENTS[token]
    if token in _SCRIPTS:
        script = _argument(tokens)
        if set(script) <= _SCRIPTS[token].keys():
            return "".join(_SCRIPTS[token][character] for character in script)
        return token + (script if script.isalnum() else f"({script.replace(' ', '')})")
    if token == r"\frac":
        return _fraction(tokens)
    if token == r"\sqrt":
        return "√" + _bracketed(_argument(tokens))
    if token in (r"\text", r"\operatorname"):
        return _argument(tokens)
    if token.startswith("\\") and token not in _SYMBOLS:
        raise TutorError(f"{token} has no plain form. Add one to docs/tutor/plain_text.py")
    return _SYMBOLS.get(token, token)


def _fraction(tokens: list[str]) -> str:
    top, bottom = _bracketed(_argument(tokens)), _bracketed(_argument(tokens))
    following = next((token for token in reversed(tokens) if token != " "), "}")
    ends_term = following in ("}", ")", "=", "+", "-", ",", r"\right")
    return f"{top}/{bottom}" + " ·" * (not ends_term)


def _bracketed(text: str) -> str:
    text = text.replace("∂ ", "∂")
    return f"({text})" if re.search(r"[ /]|^\d+[^\d]", text) else text
