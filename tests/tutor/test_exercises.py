"""Holds every exercise to its word. A chapter's variants are compiled once, into one key."""

import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from tutor.exercise import find_exercises
from tutor.harness import BuildFailed, Variant, built, key_of
from tutor.plain_text import plain
from tutor.verdict import judge, report
from tutor.workbook import starter

ROOT = Path(__file__).resolve().parents[2]
EXERCISES = find_exercises(ROOT)


def constant_body(exercise):
    """The right result for the first input, returned for all of them."""
    result = exercise.signature.partition(f" {exercise.function}(")[0]
    return f"static const auto first = [&]() -> {result} {{\n{exercise.body}}}();\nreturn first;\n"


def variants(exercise):
    extra = [exercise.starter_body, constant_body(exercise), *exercise.other_bodies]
    return key_of(exercise) + [Variant(exercise, body) for body in extra]


class ChapterTests:
    number: int

    def test_there_are_at_least_three(self):
        self.assertGreaterEqual(len(self.exercises()), 3)

    def test_every_version_gets_its_verdict(self):
        key = [variant for exercise in self.exercises() for variant in variants(exercise)]
        for exercise in self.exercises():
            with self.subTest(exercise.name), tempfile.TemporaryDirectory() as folder:
                answer = Path(folder, "answer.cpp")
                answer.write_text(exercise.program(exercise.body))
                try:
                    with built(ROOT, exercise, answer, key) as harness:
                        self.assertTrue(judge(harness, exercise).is_right, "the solution")
                        self.check_variants(harness, exercise)
                except BuildFailed as failure:
                    errors = re.findall(r".*error:.*\n.*", str(failure))
                    raise AssertionError("\n".join(errors) or str(failure)) from None

    def check_variants(self, harness, exercise):
        def verdict_on(body):
            return judge(harness, exercise, Variant(exercise, body))

        self.assertFalse(verdict_on(exercise.starter_body).is_right, "the starter")
        self.assertFalse(verdict_on(constant_body(exercise)).is_right, "a constant")
        self.assertGreaterEqual(len(exercise.other_bodies), 2)
        for body in exercise.other_bodies:
            with self.subTest(body):
                verdict = verdict_on(body)
                self.assertTrue(verdict.is_right, "\n".join(report(verdict)))
        for mistake in exercise.mistakes:
            with self.subTest(mistake.title):
                verdict = verdict_on(mistake.body)
                self.assertEqual([found.title for found in verdict.mistakes], [mistake.title])
                self.assertRegex(verdict.example, "expected|it threw")

    def exercises(self):
        return [exercise for exercise in EXERCISES if exercise.chapter_number == self.number]


for number in range(1, 8):
    name = f"Chapter{number}"
    globals()[name] = type(name, (ChapterTests, unittest.TestCase), {"number": number})


class Texts(unittest.TestCase):
    def test_names_are_unique(self):
        self.assertEqual(len({exercise.name for exercise in EXERCISES}), len(EXERCISES))

    def test_no_markup_reaches_the_terminal(self):
        for exercise in EXERCISES:
            passages = [exercise.task, exercise.explanation, *exercise.hints]
            texts = [passage.text for passage in passages]
            for text in texts + [mistake.diagnosis for mistake in exercise.mistakes]:
                outside_code = re.sub(r"`[^`]*`", "", plain(text))
                self.assertNotRegex(outside_code, r"[$\\{}`]|\]\(")
                self.assertTrue(outside_code.strip(), exercise.name)

    def test_the_section_to_reread_has_that_heading(self):
        for exercise in EXERCISES:
            chapter = exercise.reread_page.parent
            text = "".join(f.read_text() for f in [chapter / "page.md", *chapter.glob("*.cppm")])
            self.assertTrue(f"## {exercise.reread}\n" in text, exercise.name)

    def test_starters_and_solutions_are_formatted(self):
        for exercise in EXERCISES:
            for code in starter(exercise), exercise.program(exercise.body):
                command = ["clang-format", f"--assume-filename={ROOT}/answer.cpp"]
                self.assertEqual(code, subprocess.check_output(command, input=code, text=True))
