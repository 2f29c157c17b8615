"""A book of one chapter and one module that passes every check, for tests to plant faults in."""

import os
import shutil
import subprocess
from pathlib import Path

import polib

CHECKOUT = Path(__file__).parents[2]

PAGE = "chapters/01-mean/page.md"
STEPS = "chapters/01-mean/steps.cppm"
TEST = "tests/chapters/01-mean/mean_test.cpp"
PROGRAM = "build/bin/01-mean"
MODULE = "modules/sums/sums.cppm"
CATALOGUE = "docs/zh/01-mean.po"

FILES = {
    PAGE: r"""# The mean

One number stands for many.

@quote mean = {mean}

## The idea

Add the $n$ numbers with `lsq::total`,
and divide, as \eqref{mean} says.

@notation
| Symbol | Meaning | 中文 | In the code |
|---|---|---|---|
| $n$ | how many | 个数 | `n` |

@code steps.cppm

## Results

The mean is {{mean}}. See [the lesson](../../modules/sums/page.md#adding-up).

@output Result

@figure dots | Three dots in a row.
""",
    STEPS: r"""export module lsq.chapter1;

import lsq.sums;

//| Share the total out.
//| $$ \bar x = \frac{1}{n} \sum_i x_i \label{mean} $$
double mean(const double* x, int n) {
  return lsq::total(x, n)
         * (1.0 / n);
}
""",
    TEST: "TEST(Equation, mean) {}\n",
    PROGRAM: """#!/bin/sh
echo '== Result =='
echo 'mean = 2.125'
echo '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"/>' >dots.svg
""",
    MODULE: """/// Sums of numbers.
export module lsq.sums;

export namespace lsq {

/// Adds $n$ numbers.
double total(const double* x, int n) {
  //| Start at zero, and add each.
  double sum = 0;
  for (int i = 0; i < n; ++i) sum += x[i];
  return sum;
}

}
""",
    "modules/sums/page.md": "# Sums\n\nHow to add.\n\n## Adding up\n\n@code sums.cppm total\n",
    "modules/sums/CMakeLists.txt": "",
    "chapters/01-mean/CMakeLists.txt": "",
    "docs/reading-guide.md": "# Reading guide\n\nRead [it](../chapters/01-mean/page.md).\n",
    "build/chapters.txt": "01-mean\n",
}


class TinyBook:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.environment = os.environ | {"PYTHONPATH": str(CHECKOUT / "docs")}

    def create(self) -> None:
        for path, text in FILES.items():
            self.write(path, text)
        (self.root / PROGRAM).chmod(0o755)
        shutil.copytree(CHECKOUT / "docs/pages", self.root / "docs/pages")
        self.translate_all()

    def read(self, path: str) -> str:
        return (self.root / path).read_text(encoding="utf-8")

    def write(self, path: str, text: str) -> None:
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text, encoding="utf-8")

    def edit(self, path: str, old: str, new: str) -> None:
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new, 1))

    def run(self, *command: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    def docs(self, *options: str) -> subprocess.CompletedProcess[str]:
        return self.run("python3", "-m", "weave", self.root, *options)

    def translate(self, *options: str) -> subprocess.CompletedProcess[str]:
        return self.run("python3", "-m", "weave.translate", self.root, *options)

    def translate_all(self) -> None:
        """Gives each passage a stand-in for a translation: its English after 译."""
        assert self.translate().returncode == 0
        for file in (self.root / "docs/zh").glob("*.po"):
            entries = polib.pofile(file, wrapwidth=0)
            for entry in entries:
                entry.msgstr, entry.flags = f"译 {entry.msgid}", []
            entries.save()

    def page(self, name: str = "01-mean.html") -> str:
        return self.read(f"build/site/{name}")
