"""Links a test program with one source file swapped, and writes only to a scratch folder.

Importers of a module call its functions and do not copy them, so nothing else is compiled again.
The swapped object comes first in the link, and the one in the library is then never needed.
"""

import json
import shlex
import subprocess
from pathlib import Path


class DoesNotBuild(Exception):
    """Holds the message of the compiler or the linker."""


class Relinker:
    """Reuses the commands with which `build` made the test program and the source's object."""

    def __init__(self, build: Path, test: str, source: Path, scratch: Path) -> None:
        self._build = build
        self._copy = scratch / source.name
        self._program = scratch / test
        swapped = str(scratch / "swapped.o")

        entries = json.loads((build / "compile_commands.json").read_text())
        command = next(entry["command"] for entry in entries if Path(entry["file"]) == source)
        words = self._with_response_files(shlex.split(command))
        flags = [word for word in words[: words.index("-o")] if "-fmodule-output" not in word]
        flags += ["-w", f"-iquote{source.parent}"]
        self._compile = [*flags, "-o", swapped, "-c", str(self._copy)]

        steps = ["ninja", "-t", "commands", "-s", f"tests/bin/{test}"]
        link = subprocess.check_output(steps, cwd=build, text=True).split(" && ")[1]
        linker, *words = (word for word in shlex.split(link) if "--dependency-file" not in word)
        words[words.index("-o") + 1] = str(self._program)
        self._link = [linker, swapped, *words]

    def program_with(self, text: str) -> Path:
        """The test program as it would be if the source held this text."""
        self._copy.write_text(text, encoding="utf-8")
        for command in (self._compile, self._link):
            run = subprocess.run(command, cwd=self._build, capture_output=True, text=True)
            if run.returncode != 0:
                raise DoesNotBuild(run.stderr)
        return self._program

    def _with_response_files(self, words: list[str]) -> list[str]:
        spelled_out = []
        for word in words:
            is_file = word.startswith("@")
            spelled_out += shlex.split((self._build / word[1:]).read_text()) if is_file else [word]
        return spelled_out
