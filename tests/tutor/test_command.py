"""`./book practice` as a reader meets it, in a folder of its own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from tutor.exercise import find_exercises

ROOT = Path(__file__).resolve().parents[2]
NAMES = [exercise.name for exercise in find_exercises(ROOT)]

SQUARES = """
  double total = 0;
  for (const auto& [x, y] : points) total += std::pow(line.w * x + line.b - y, 2);
"""
RIGHT_LOSS = SQUARES + "return total / 2 / points.size();"


class Reader(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()), "my 练习")

    def practice(self, *arguments, status=0):
        """What the command printed, on one line if it is a verdict."""
        environment = os.environ | {"LSQ_PRACTICE_FOLDER": str(self.folder)}
        done = subprocess.run(
            [ROOT / "book", "practice", *arguments], env=environment, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        printed = done.stderr if status == 2 else done.stdout
        return " ".join(printed.split()) if "check" in arguments else printed

    def write(self, body, name="line-loss", above=""):
        """Starts an exercise afresh, and fills its function in."""
        file = self.folder / f"{name}.cpp"
        file.unlink(missing_ok=True)
        self.practice()
        opening = file.read_text().partition("  // Your code goes here.")[0]
        file.write_text(f"{above}{opening}{body}\n}}\n")
        return file

    def wrong(self, body, name="line-loss", above=""):
        self.write(body, name, above)
        verdict = self.practice("check", name, status=1)
        self.assertLess(len(verdict), 900)
        return verdict

    def state(self, name):
        return self.practice("list").splitlines()[NAMES.index(name)].split()[3]


class Commands(Reader):
    def test_the_first_visit_shows_formula_file_and_page(self):
        shown = self.practice()
        for part in (f"0 of {len(NAMES)}", "L = 1/(2n) · Σᵢ eᵢ²", "line-loss.cpp", "01-gradient"):
            self.assertIn(part, shown)

    def test_list_has_one_line_for_each_with_its_name_first(self):
        self.assertEqual([line.split()[0] for line in self.practice("list").splitlines()], NAMES)

    def test_hints_come_one_at_a_time(self):
        asked = [self.practice("hint", "line-loss") for _ in range(4)]
        self.assertEqual([text.count("\n\n") for text in asked], [1, 2, 3, 3])
        self.assertIn("solution line-loss", asked[2])

    def test_a_name_may_be_typed_as_its_file(self):
        self.assertIn("hint 1 of", self.practice("hint", "practice/Line_Loss.cpp"))

    def test_bad_usage_names_the_cause(self):
        self.assertIn("Did you mean line-loss", self.practice("hint", "line-los", status=2))
        self.assertIn("line-gradient", self.practice("solution", "gradient", status=2))
        self.assertIn("takes the name", self.practice("check", status=2))
        self.assertIn("cannot 'lsit'", self.practice("lsit", status=2))

    def test_a_folder_that_cannot_be_made_is_named(self):
        self.folder.touch()
        self.assertIn(self.folder.name, self.practice(status=2))

    def test_from_starter_to_solved(self):
        self.assertIn("Write your code in", self.practice("check", "line-loss", status=1))
        file = self.folder / "line-loss.cpp"
        solution = self.practice("solution", "line-loss")
        self.assertEqual(self.state("line-loss"), "new")

        file.write_text(solution)
        self.practice("check", "line-loss")
        self.assertEqual(self.state("line-loss"), "solved")
        self.assertIn(f"Next is {NAMES[1]}", self.practice())

        file.write_text(solution.replace("(2 * n)", "n"))
        self.assertEqual(self.state("line-loss"), "started")
        self.assertIn("→ A factor of 2 ", self.practice("check", "line-loss", status=1))

    def test_a_planted_bug_is_named_only_after_an_attempt(self):
        self.assertNotIn("new w", self.practice("check", "descent-step", status=1))
        file = self.folder / "descent-step.cpp"
        file.write_text(file.read_text().replace("line.w -= eta", "line.w += -eta"))
        self.assertIn("from the new w", self.practice("check", "descent-step", status=1))

    def test_work_saved_with_the_first_release_still_opens_unchanged(self):
        saved = json.loads(Path(__file__).with_name("saved_work.json").read_text())
        (self.folder / ".progress").mkdir(parents=True)
        for name, text in saved.items():
            (self.folder / name).write_bytes(text.encode())
        self.assertEqual(self.state("line-loss"), "solved")
        self.assertIn("hint 2 of", self.practice("hint", "line-loss"))
        self.practice("check", "line-loss")
        self.assertIn("n − 1 in place of n", self.practice("check", "deviation", status=1))
        for name in ("line-loss.cpp", "deviation.cpp"):
            self.assertEqual((self.folder / name).read_bytes(), saved[name].encode())


class Answers(Reader):
    def test_a_right_answer_in_another_style_passes(self):
        body = f'{SQUARES} std::cout << "end\\n"; return total / 2 / points.size();'
        file = self.write(body, above="#include <iostream>\nusing namespace std;\n")
        text = file.read_bytes().replace(b"Line line,", b"const Line& line,")
        file.write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n") + "// 损失".encode("gbk"))
        self.assertIn("also prints", self.practice("check", "line-loss"))

    def test_an_unknown_mistake_shows_a_small_input_and_what_was_printed(self):
        verdict = self.wrong('std::printf("w is %g", line.w); return line.w + line.b;')
        self.assertRegex(verdict, r"line.w = 2 line.b = 1 each x = \[\d, \d, \d\]")
        self.assertRegex(verdict, r"expected [\d.]+ actual 3 .*printed w is 2 ")

    def test_two_slips_at_once_are_both_named(self):
        verdict = self.wrong(SQUARES + "return -total / 2;")
        self.assertIn("a flipped sign and a missing 1/n", verdict)

    def test_each_result_gets_its_own_diagnosis(self):
        body = "const auto g = lsq::chapter1::gradient(line, points);"
        verdict = self.wrong(body + "return {-g.dL_dw, 2 * g.dL_db};", "line-gradient")
        self.assertRegex(verdict, "flipped sign, in `dL_dw`.*2 too many, in `dL_db`")

    def test_trouble_while_running(self):
        cases = {
            "return 4.5;": "same result whatever its input",
            "return std::sqrt(-1 - line.w * line.w);": "NaN",
            "return points[points.size()].x;": "index is out of range",
            "double a[2] = {}; return a[points.size()];": "index is out of range",
            "return *static_cast<volatile double*>(nullptr);": "crashed",
            'throw std::runtime_error("not yet");': "it threw not yet",
            "while (line.w == line.w) {} return 0;": "did not finish",
            'for (;;) std::printf("%999d", 1);': "after printing megabytes",
            "return std::vector<double>(points.size() << 40U)[0];": "out of memory",
            "std::exit(0);": "ended the whole program",
        }
        above = "#include <cstdio>\n#include <cstdlib>\n#include <stdexcept>\n#include <vector>\n"
        for body, message in cases.items():
            with self.subTest(body):
                self.assertIn(message, self.wrong(body, above=above))

    def test_trouble_while_compiling(self):
        cases = {
            "return line.w ^ 2;": r"line-loss.cpp:\d+: .*no operator for powers",
            "double total; total += line.w; return total;": "does not start at zero",
            SQUARES: "must end in `return`",
            "if (true) { return 0;": "a `{` that has no `}`",
            "return 0; } int main() {": "its own `main`",
        }
        for body, message in cases.items():
            with self.subTest(body):
                self.assertRegex(self.wrong(body), message)

    def test_a_changed_signature_is_shown_as_it_should_be(self):
        file = self.write(RIGHT_LOSS)
        file.write_text(file.read_text().replace("double loss(", "double my_loss("))
        self.assertIn("double loss(Line line,", self.practice("check", "line-loss", status=1))
