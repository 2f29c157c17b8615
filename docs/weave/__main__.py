"""The command line behind `./book docs`."""

import argparse
import sys
from pathlib import Path

from .problems import BuildError
from .site import build_site


def main() -> int:
    parser = argparse.ArgumentParser(prog="book docs", description="Writes BUILD/site.")
    parser.add_argument("root", type=Path, help="the checkout, whose build/ holds the programs")
    parser.add_argument("--strict", action="store_true", help="fail on any warning")
    parser.add_argument("--live", action="store_true", help="add the experiments of build/live")
    options = parser.parse_args()
    root = options.root.resolve()
    try:
        problems = build_site(root, live=options.live)
    except (BuildError, OSError) as error:
        print(f"book: {error}", file=sys.stderr)
        return 2
    for place, message in problems:
        print(f"{place}: {'error' if options.strict else 'warning'}: {message}", file=sys.stderr)
    print(f"Wrote {(root / 'build/site/index.html').as_uri()}")
    return 1 if options.strict and len(problems) > 0 else 0


if __name__ == "__main__":
    sys.exit(main())
