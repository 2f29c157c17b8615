"""`@exercises`: a chapter's exercises, with their hints and solutions folded away."""

import re
from html import escape

from tutor.exercise import Exercise, TutorError, exercise_files, read_exercise

from .book import Page
from .listing import snippet
from .markup import Directive
from .problems import Place
from .prose import Prose


def exercises(prose: Prose, page: Page, directive: Directive) -> str:
    book = prose.context.book
    prose.assets.append("theme/exercises.css")
    files = exercise_files(book.root / page.folder)
    if not files:
        fix = f"Write them in {page.folder}/exercises/"
        book.problems.add(directive.place, "this chapter has no exercises", fix)
    opening = prose.say(
        "Reading code is easier than writing it, so now write some. `./book practice` puts a file "
        "for each exercise in the folder `practice/`. Edit it and run its check, which tries your "
        "code on many inputs and says what is wrong."
    )
    parts = [f"<p>{opening}</p>"]
    for file in files:
        path = file.relative_to(book.root).as_posix()
        try:
            parts.append(_exercise(prose, read_exercise(file), path))
        except TutorError as error:
            fault = str(error).removeprefix(f"{file}: ")
            book.problems.add(Place(path), fault, "See docs/manual/practice.md for the format")
    return "".join(parts)


def _exercise(prose: Prose, exercise: Exercise, path: str) -> str:
    title = prose.heading(3, exercise.name, prose.passage(exercise.title, Place(path)))
    kind = prose.say("Find the bug") if exercise.planted else prose.say("Write it")
    command = f"./book practice check {escape(exercise.name)}"
    parts = [
        f'<header>{title}<span class="kind">{kind}</span></header>',
        prose.blocks(exercise.task.text, Place(path, exercise.task.line)),
        _code(exercise, exercise.starter_body),
        f'<p class="shortcuts"><span class="command copyable"><kbd>{command}</kbd></span></p>',
    ]
    for number, (hint, line) in enumerate(exercise.hints, start=1):
        parts.append(
            _folded(prose.say("Hint {n}", n=number), prose.blocks(hint, Place(path, line)))
        )
    explanation = prose.blocks(exercise.explanation.text, Place(path, exercise.explanation.line))
    parts.append(_folded(prose.say("Solution"), _code(exercise, exercise.body) + explanation))
    return f'<div class="exercise">{"".join(parts)}</div>\n'


def _code(exercise: Exercise, body: str) -> str:
    code = re.sub(r"(?m)^using .*\n+", "", exercise.setting) + exercise.definition(body)
    marked = snippet(code, "cpp")
    label = f'<div class="label">practice/{escape(exercise.name)}.cpp</div>'
    return f'<div class="snippet copyable">{label}<pre tabindex="0">{marked}</pre></div>\n'


def _folded(summary: str, content: str) -> str:
    return f"<details><summary>{summary}</summary>{content}</details>"
