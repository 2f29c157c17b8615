"""The `book` script, as a reader meets it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def book(root, *words, **options):
    return subprocess.run([root / "book", *words], capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """The tracked files, with nothing installed or built, in an awkwardly named folder."""
    root = tmp_path_factory.mktemp("reader") / "my 回归 book"
    for name in subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0"):
        if name:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(ROOT / name, root / name)
    return root


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["walk"], "there is no command 'walk'"),
        (["run", "42"], "there is no chapter '42'"),
        (["run", "--epochs", "5"], "before any option"),
        (["exec"], "needs a command"),
        (["exec", "--with", "nothing", "true"], "no environments/nothing.yml"),
    ],
)
def test_a_mistyped_command_names_its_cause(words, cause):
    result = book(ROOT, *words)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_with_no_tools_one_message_says_what_to_install(copy, tmp_path):
    for tool in ("bash", "basename", "dirname", "env", "grep"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    result = book(copy, "run", "1", env={"PATH": str(tmp_path)})
    assert result.returncode == 2
    (message,) = result.stderr.splitlines()
    assert all(tool in message for tool in ("micromamba", "CMake 3.28", "Ninja", "Clang 19"))


def test_a_first_run_needs_only_the_core_tools_and_follows_an_edit(copy, tmp_path):
    clean = {name: value for name, value in os.environ.items() if name != "CMAKE_PREFIX_PATH"}
    result = book(copy, "run", "1", cwd=tmp_path, env=clean)
    assert result.returncode == 0, result.stderr
    assert "w = 3.0169" in result.stdout
    assert (tmp_path / "figures/01-gradient-descent/fit.svg").is_file()
    assert [folder.name for folder in (copy / ".toolchain").iterdir()] == ["core"]

    steps = copy / "chapters/01-gradient-descent/steps.cppm"
    steps.write_text(steps.read_text().replace("truth{.w = 3,", "truth{.w = 5,"))
    assert "w = 5.0169" in book(copy, "run", "1", cwd=tmp_path, env=clean).stdout

    steps.write_text(steps.read_text().replace("line.w -= ", "line.w += "))
    assert "Check the signs" in book(copy, "run", "1", cwd=tmp_path, env=clean).stdout

    steps.write_text(steps.read_text().replace("double sum = 0;", "double sum = 0"))
    result = book(copy, "run", "1", cwd=tmp_path, env=clean)
    assert result.returncode != 0
    assert "steps.cppm" in result.stderr and "expected ';'" in result.stderr
