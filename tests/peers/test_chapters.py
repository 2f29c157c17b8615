"""Each chapter's NumPy listing prints numbers that the chapter prints too."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
CHAPTERS = sorted(folder.name for folder in ROOT.glob("chapters/0*"))


def output(*command, cwd):
    return subprocess.check_output([str(word) for word in command], text=True, cwd=cwd)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_numpy_gets_the_chapters_numbers(chapter, tmp_path):
    ours = " ".join(output(ROOT / "build/bin" / chapter, cwd=tmp_path).split())
    theirs = output(sys.executable, ROOT / "chapters" / chapter / "with_numpy.py", cwd=tmp_path)
    assert re.search(r"\d\.\d\d", theirs)
    for line in theirs.splitlines():
        assert " ".join(line.split()) in ours


@pytest.mark.parametrize("seed", [42, 7])
def test_scikit_learn_tells_the_finished_fit_from_the_unfinished(seed, tmp_path):
    verdicts = output(
        sys.executable, ROOT / "chapters/05-pitfalls/with_sklearn.py", seed, cwd=tmp_path
    )
    assert "lsq::fit: agrees" in verdicts
    assert "1000 epochs: DIFFERS" in verdicts
