"""Finds where each function, type and constant of a C++ file starts and ends."""

from collections.abc import Iterator
from dataclasses import dataclass

from .tokens import Token, closing

_TYPE_WORDS = ("class", "struct", "union", "enum")


@dataclass(frozen=True)
class Declaration:
    name: str  # with its class, if it has one: Matrix::rows
    kind: str  # function, type or value
    namespace: str
    exported: bool  # False for members: their class carries them
    first: int
    last: int
    head: list[Token]  # all that comes before the body
    body: list[Token]  # a function's statements, or a value's initialiser

    def is_called(self, name: str) -> bool:
        return f"::{self.namespace}::{self.name}".endswith(f"::{name}")


def find_declarations(
    tokens: list[Token], namespace: str = "", owner: str = "", exported: bool = False
) -> Iterator[Declaration]:
    """The declarations among tokens that hold no comments, with each type before its members."""
    start = 0
    while start < len(tokens):
        if tokens[start].text in ("public", "private", "protected", ":", ";"):
            start += 1
            continue
        marked = tokens[start].text == "export"
        end = _end_of_declaration(tokens, start)
        own, start = tokens[start + marked : end + 1], end + 1
        words = [token.text for token in own]
        if not own or words[0] in ("module", "import", "static_assert"):
            continue
        if words[0] in ("namespace", "{") and "{" in words:
            brace = words.index("{")
            inner = "::".join(filter(None, [namespace, "".join(words[1:brace])]))
            yield from find_declarations(own[brace + 1 : -1], inner, owner, exported or marked)
        elif words[:2] != ["using", "namespace"]:
            name, kind, body = _describe(own)
            yield Declaration(
                name=owner + name,
                kind=kind,
                namespace=namespace,
                exported=exported or marked,
                first=own[0].line,
                last=own[-1].line,
                head=_head(own, kind),
                body=[] if kind == "type" else body,
            )
            if kind == "type" and words[0] != "enum":
                yield from find_declarations(body, namespace, f"{owner}{name}::")


def _end_of_declaration(tokens: list[Token], index: int) -> int:
    while index < len(tokens) - 1 and tokens[index].text != ";":
        if tokens[index].text in ("(", "[", "{"):
            index = closing(tokens, index)
            after = tokens[index + 1].text if index + 1 < len(tokens) else ""
            if tokens[index].text == "}" and after not in (";", ",", "{", "(", "."):
                return index
        index += 1
    return min(index, len(tokens) - 1)


def _describe(tokens: list[Token]) -> tuple[str, str, list[Token]]:
    """The name, kind and body of one declaration."""
    while len(tokens) > 1 and (tokens[0].text, tokens[1].text) in (("template", "<"), ("[", "[")):
        tokens = tokens[closing(tokens, int(tokens[0].text == "template")) + 1 :]
    words = [token.text for token in tokens]
    if words and words[0] in (*_TYPE_WORDS, "using", "concept"):
        name = next((token.text for token in tokens if token.kind == "name"), "")
        return name, "type", _last_block(tokens) if words[0] in _TYPE_WORDS else []
    index = 0
    while index < len(words) and words[index] not in ("(", "=", "{", ";", "operator"):
        index = closing(tokens, index) + 1 if words[index] in ("<", "[") else index + 1
    stop = words[index] if index < len(words) else ";"
    end = index
    if stop == "operator" and "(" in words[index + 2 :]:
        end = words.index("(", index + 2)
    begin = index if stop == "operator" else max(index - 1, 0)
    while begin >= 2 and words[begin - 1] == "::":
        begin -= 2
    name = "".join(words[begin:end])
    if stop in ("(", "operator"):
        return name, "function", _last_block(tokens)
    return name, "value", tokens[index + 1 :]


def _head(tokens: list[Token], kind: str) -> list[Token]:
    stops = {"function": (";", "{", ":"), "type": (";", "{"), "value": (";",)}[kind]
    index = 0
    while index < len(tokens) and tokens[index].text not in stops:
        index = (closing(tokens, index) if tokens[index].text in ("(", "{") else index) + 1
    return tokens[:index]


def _last_block(tokens: list[Token]) -> list[Token]:
    """What the last outermost braces hold. Earlier ones initialise members."""
    block: list[Token] = []
    index = 0
    while index < len(tokens):
        if tokens[index].text in ("(", "{"):
            end = closing(tokens, index)
            block = tokens[index + 1 : end] if tokens[index].text == "{" else block
            index = end
        index += 1
    return block
