"""Runs Doxygen."""

import re
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from .problems import BuildError, Place

DOCS = Path(__file__).parent.parent


class Rendered(NamedTuple):
    html: Path  # the folder of pages
    xml: Path
    warnings: list[tuple[Place, str]]  # places in the input files


def run_doxygen(folder: Path, files: dict[str, str]) -> Rendered:
    """Renders the given input files, by name, in a folder that is emptied first."""
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "input").mkdir(parents=True)
    for name, text in files.items():
        (folder / "input" / name).write_text(text, encoding="utf-8")
    settings = f"""{(DOCS / "Doxyfile").read_text()}
        INPUT = input
        EXAMPLE_PATH = input
        HTML_HEADER = "{DOCS / "theme/header.html"}"
        HTML_FOOTER = "{DOCS / "theme/footer.html"}"
    """
    done = subprocess.run(
        ["doxygen", "-"], input=settings, cwd=folder, capture_output=True, encoding="utf-8"
    )
    if done.returncode != 0:
        raise BuildError(f"Doxygen failed:\n{done.stderr}")
    warnings = [
        (Place(Path(path).name, int(line)), text)
        for path, line, text in re.findall(r"^(.+?):(\d+): (?:warning: )?(.*)", done.stderr, re.M)
    ]
    return Rendered(folder / "html", folder / "xml", warnings)
