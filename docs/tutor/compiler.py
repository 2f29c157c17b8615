"""Picks the one message that matters out of a build's output, and explains the common ones."""

import re
from pathlib import Path

from .exercise import Exercise, TutorError
from .harness import CALL_OF_ANSWER, END_OF_ANSWER
from .plain_text import plain
from .workbook import shown

_MESSAGE = re.compile(
    r"^(?P<file>.+?):(?P<line>\d+):\d+: (?:fatal )?(?P<kind>error|warning|note): (?P<text>.*)"
    r"(?P<excerpt>(?:\n *\d* \|.*)*)",
    re.M,
)
_VECTOR = r"'(?:const )?(?:lsq::)?Vector'"
_NUMBER = r"'(?:const )?(?:double|int|std::size_t)'"

# A pattern in the message or its excerpt, and what it usually means. The first match is used.
_ADVICE = (
    (
        r"(?:invalid operands|indirection requires|invalid type argument).*\n.*(?:\^|\*\*)",
        "C++ has no operator for powers. Write `x * x`, or `std::pow(x, 3)`.",
    ),
    (
        rf"invalid operands .*\({_VECTOR} and {_VECTOR}\)",
        "Two vectors cannot be multiplied with `*`. For the sum of their products, write "
        "`dot(a, b)`. To work entry by entry, write a loop.",
    ),
    (
        rf"invalid operands .*\((?:{_VECTOR} and {_NUMBER}|{_NUMBER} and {_VECTOR})",
        "A number is not stretched to fit a vector, as it is in NumPy. `Vector(n, c)` makes a "
        "vector of `n` copies.",
    ),
    (
        r"Matrix' does not provide a subscript|Vector' does not provide a call",
        "A matrix is read as `X(i, j)`, and a vector as `y[i]`.",
    ),
    (
        r"no member named '\w+' in '(?:lsq::)?Matrix'",
        "A matrix has `X.rows()`, `X.columns()`, `X.row(i)` and `X.column(j)`. Its transpose is "
        "`transpose(X)`.",
    ),
    (
        r"no viable conversion .*'std::(?:vector|span)<.*'(?:const )?Vector'",
        "The book's `Vector` is a type of its own. `Vector(v)` makes one from a `std::vector`, or "
        "from a column.",
    ),
    (
        r"no matching function for call to '(?:max|min|clamp)'",
        "Its arguments must be of one type. `0` is an `int`, so write `0.0`.",
    ),
    (
        r"uninitialized",
        "A C++ variable does not start at zero by itself. Give it a value: `double total = 0;`.",
    ),
    (
        r"does not return a value|no return statement|reaches end of non-void",
        "Every way through the function must end in `return`. Unlike in Rust, the last "
        "expression is not returned by itself.",
    ),
    (
        r"const-qualified|read-only|not assignable|would lose const|returns a const value",
        "What is `const` cannot be changed. If it is yours, take the `const` off. If it is a "
        "parameter, change a copy.",
    ),
    (
        r"named '\w+' in namespace 'std'|missing '#include|not a member of .std",
        "Check the spelling. If it is right, add the `#include` of its header at the top: "
        "`<algorithm>` for `std::max`, `<numeric>` for `std::accumulate`, `<cstdio>` for "
        "`std::printf`, `<iostream>` for `std::cout`.",
    ),
    (
        r"undeclared identifier|was not declared",
        "Check the spelling. A new variable needs a type in front, as in `double total = 0;`, "
        "and it ends at the closing brace of its block.",
    ),
    (
        r"call to '\w+' is ambiguous",
        "The book has a function of that name too. Give your own helper another name.",
    ),
)


def explain_failure(log: str, exercise: Exercise, answer: Path) -> str:
    """Why an answer does not build. Raises TutorError if it is not the answer's fault."""
    messages = list(_MESSAGE.finditer(log))
    errors = [message for message in messages if message["kind"] == "error"]
    failed = re.findall(r"^FAILED: (.*)", log, re.M)
    if not errors and re.search(r"multiple definition of .main|duplicate symbol .?_?main", log):
        return plain("The checker brings its own `main`, so take yours out.")
    if missing := re.search(r"undefined reference to .(.*)'", log):
        return plain(f"`{missing[1]}` is declared and used, but it has no body.")
    if not errors or not all("answer.cpp" in target for target in failed):
        detail = _quote(errors[0]) if errors else "\n".join(log.splitlines()[-12:])
        raise TutorError(f"the book's own code does not build, so nothing was checked.\n{detail}")

    first = errors[0]
    if first["file"] == END_OF_ANSWER:
        return plain("The file ends too soon. Look for a `{` that has no `}`.")
    if first["file"] == CALL_OF_ANSWER:
        advice = plain("The checker cannot call your function. It has to begin like this:")
        return f"{advice}\n\n{exercise.signature} {{"
    # An error inside a library is shown with the reader's line that led to it.
    own = next((m for m in messages[messages.index(first) :] if m["file"] == str(answer)), first)
    parts = [_quote(own, first["text"])]
    parts += [plain(advice) for sign, advice in _ADVICE if re.search(sign, first[0])][:1]
    return "\n\n".join(parts)


def first_warning(log: str, answer: Path) -> str | None:
    warnings = (m for m in _MESSAGE.finditer(log) if m["kind"] == "warning")
    return next((_quote(m) for m in warnings if m["file"] == str(answer)), None)


def _quote(message: re.Match[str], text: str | None = None) -> str:
    text = re.sub(r" \(aka '[^']*'\)| \[-W.*\]$", "", text or message["text"])
    return f"{shown(Path(message['file']))}:{message['line']}: {text[:300]}{message['excerpt']}"
