"""Judges what a function did in its trials, and puts that into words."""

import math
import signal
from typing import NamedTuple

from .comparison import agrees, differences, factor_between, is_constant, names_of
from .exercise import Exercise, Mistake, TutorError
from .harness import TRIALS, Harness, Variant
from .plain_text import plain
from .records import Run, Trial, Value

_ENDLESS = (
    "Look for a loop whose condition never becomes false. A `std::size_t` is never negative, so "
    "`i >= 0` always holds."
)
_OUT_OF_RANGE = (
    "An index is out of range. With `n` entries the last is `n - 1`, so a loop needs `i < n`. "
    "A new vector has no entries until you give it a size."
)
_SIGNALS: dict[int, str] = {
    signal.SIGPROF: f"Your code did not finish in time. {_ENDLESS}",
    signal.SIGXFSZ: f"Your code was stopped after printing megabytes. {_ENDLESS}",
    signal.SIGFPE: "Your code crashed: it divided a whole number by zero.",
    signal.SIGILL: f"Your code crashed. {_OUT_OF_RANGE}",
    signal.SIGTRAP: f"Your code crashed. {_OUT_OF_RANGE}",
    signal.SIGSEGV: "Your code crashed on memory that is not its own. Look for a function that "
    "calls itself without end, a bad pointer, or a view that outlives its data.",
}


class Verdict(NamedTuple):
    is_right: bool
    findings: tuple[str, ...] = ()  # paragraphs of Markdown
    mistakes: tuple[Mistake, ...] = ()  # the known ones among them
    example: str = ""  # an input that goes wrong
    printed: str = ""  # by the function, on that input


def judge(harness: Harness, exercise: Exercise, variant: Variant | None = None) -> Verdict:
    """The verdict on the answer, or on a variant of the key in its place."""
    run = harness.run(variant)
    if sum(trial.ended for trial in run.trials) < TRIALS:
        example = _inputs(run.trials[-1]) if run.trials else ""
        return Verdict(False, (_why_it_stopped(run),), example=example)

    right = harness.run(Variant(exercise, exercise.body)).trials
    if sum(bool(trial.results) for trial in right) < TRIALS:
        raise TutorError("the book's own solution fails. Undo any change to the book's code")
    wrong = [name for name in names_of(right) if not agrees(run.trials, right, name)]
    if not wrong:
        return Verdict(True, printed=run.printed)

    index = min(next(differences(run.trials, right, name)) for name in wrong)
    known = {m: harness.run(Variant(exercise, m.body)).trials for m in exercise.mistakes}
    findings, mistakes = _diagnose(run.trials, right, known, wrong)
    if not findings:
        findings = _symptoms(run.trials, right, wrong, index)
    differing = [name for name in wrong if index in differences(run.trials, right, name)]
    example = _inputs(right[index]) + _outputs(run.trials[index], right[index], differing)
    printed = run.printed and harness.run(variant, range(index, index + 1)).printed
    return Verdict(False, tuple(findings), tuple(mistakes), example, printed)


def _why_it_stopped(run: Run) -> str:
    if run.status == -signal.SIGABRT:
        last_line = run.printed.strip().rpartition("\n")[2]
        if any(sign in last_line for sign in ("size()", "empty()")) and "Assertion '" in last_line:
            return f"Your code crashed. {_OUT_OF_RANGE}"
        if "bad_alloc" in last_line:
            return f"Your code ran out of memory. {_ENDLESS}"
        return f"Your code crashed. {_quoted(last_line)}"
    if run.status < 0:
        return _SIGNALS.get(-run.status, f"Your code crashed: {signal.strsignal(-run.status)}.")
    return "Your code ended the whole program. It should `return` its result."


def _quoted(text: str) -> str:
    """A program's own words, which must not be read as Markdown."""
    return " ".join(f"`{part}`" for part in text[:200].split("`") if part.strip())


def _diagnose(
    actual: list[Trial], right: list[Trial], known: dict[Mistake, list[Trial]], wrong: list[str]
) -> tuple[list[str], list[Mistake]]:
    """One known mistake that explains everything, or else a cause for each wrong result."""
    for mistake, trials in known.items():
        if all(agrees(actual, trials, name) for name in names_of(right)):
            return [f"→ {mistake.title}", mistake.diagnosis], [mistake]
    findings, mistakes = [], []
    for name in wrong:
        fitting = [mistake for mistake, trials in known.items() if agrees(actual, trials, name)]
        if len(fitting) == 1:
            if fitting[0] not in mistakes:
                findings += [f"→ {fitting[0].title}, in `{name}`", fitting[0].diagnosis]
                mistakes += fitting
        elif slips := factor_between(actual, right, name):
            findings.append(f"→ Your `{name}` would be right but for {' and '.join(slips)}.")
    return findings, mistakes


def _symptoms(actual: list[Trial], right: list[Trial], wrong: list[str], index: int) -> list[str]:
    """What can be said of a mistake that is not known."""
    trial = actual[index]
    if trial.threw is not None:
        is_index = any(sign in trial.threw for sign in ("has no ", "range_check"))
        return [_OUT_OF_RANGE if is_index else "Your code threw an exception."]
    if not all(math.isfinite(x) for value in trial.results.values() for x in value.entries):
        return [
            "Your result is NaN or infinite. Look for a division by zero, the root of a negative "
            "number, or a variable that was never given a value."
        ]
    if is_constant(actual):
        return ["Your function gives the same result whatever its input."]
    for name in wrong:
        ours, theirs = trial.results[name], right[index].results[name]
        if ours.shape != theirs.shape:
            return [f"Your `{name}` is {ours.kind}, but it should be {theirs.kind}."]
    if all(agrees(actual, right, name, tolerance=0.01) for name in wrong):
        return [
            "Your result is close, but only its first few digits are right. Look for a `float` in "
            "place of a `double`, a small number added for safety, a loop that stops too soon, or "
            "a solver that loses digits."
        ]
    fine = [f"`{name}`" for name in names_of(right) if name not in wrong]
    praise = f"You have {' and '.join(fine)} right. " * bool(fine)
    return [f"{praise}This is no mistake that the checker knows. Follow this input on paper."]


def _labelled(rows: list[tuple[str, Value]], digits: int = 6) -> str:
    width = max((len(label) for label, _ in rows), default=0)
    return "".join(
        f"    {'' if number else label:{width}} {line}\n"
        for label, value in rows
        for number, line in enumerate(value.lines(digits))
    )


def _inputs(trial: Trial) -> str:
    width = max(map(len, trial.given), default=0)
    rows = [(f"{name:{width}} =", value) for name, value in trial.given.items()]
    return f"Given\n{_labelled(rows, digits=10)}"


def _outputs(actual: Trial, right: Trial, names: list[str]) -> str:
    if actual.threw is not None:
        return f"it threw\n    {actual.threw[:200]}\n"
    text = ""
    for name in names:
        theirs, ours = right.results[name], actual.results[name]
        digits = 10 if ours.lines(4) == theirs.lines(4) else 6
        text += f"{name}\n{_labelled([('expected', theirs), ('actual', ours)], digits)}"
    return text


def report(verdict: Verdict) -> list[str]:
    """The paragraphs that tell the reader what was found."""
    parts = [*map(plain, verdict.findings), verdict.example.rstrip()]
    if verdict.printed and verdict.is_right:
        parts.append("Your code also prints. That does no harm here, and you can take it out now.")
    elif lines := verdict.printed.splitlines():
        shown = [f"    {line[:100]}" for line in lines[:12]] + ["    …"] * (len(lines) > 12)
        parts.append("\n".join(["On this input your code printed", *shown]))
    return [part for part in parts if part]
