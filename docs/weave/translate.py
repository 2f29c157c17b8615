"""The command line behind `./book translate`. It compiles and runs nothing."""

import argparse
import sys
from pathlib import Path

from .book import Book
from .chinese import Chinese
from .problems import BuildError, Problems
from .site import weave_edition
from .study import study


def translate(root: Path, names: list[str], check: bool) -> Problems:
    """Updates or checks the named catalogues, or all of them."""
    chinese = Chinese(root)
    weave_edition(study(Book(root), prose_only=True).for_edition(chinese))
    names = [Path(name).name.removesuffix(".po") for name in names]
    for name in set(names) - set(chinese.catalogues):
        raise BuildError(f"there is no page '{name}'. Name any of: {' '.join(chinese.catalogues)}")
    problems = Problems()
    for name in names or chinese.catalogues:
        catalogue = chinese.catalogues[name]
        if check:
            catalogue.report(problems)
        else:
            catalogue.update()
            print(f"Wrote {catalogue.path}: {len(catalogue.wanted)} passages")
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="book translate", description="Brings docs/zh/NAME.po up to date with the English."
    )
    parser.add_argument("root", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: every page")
    parser.add_argument("--check", action="store_true", help="only name what is left to do")
    options = parser.parse_intermixed_args()
    try:
        problems = translate(options.root.resolve(), options.names, options.check)
    except (BuildError, OSError) as error:
        print(f"book: {error}", file=sys.stderr)
        return 2
    for place, message in problems:
        print(f"{place}: {message}", file=sys.stderr)
    if options.check:
        print(f"{len(problems)} left to do.")
    return 1 if len(problems) > 0 else 0


if __name__ == "__main__":
    sys.exit(main())
