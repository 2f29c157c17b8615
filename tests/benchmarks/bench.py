"""Times the library and the lsq command beside their peers, and checks that the answers agree."""

import argparse
import sys
import tempfile
from pathlib import Path

from commands import COMMANDS
from library import CALLS
from record import describe_machine, draw_ladder, record
from results import LIMITS, RACES, Race
from timing import Failure, Setting

ROWS = (*CALLS, *COMMANDS)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./book bench", description=__doc__)
    parser.add_argument("filter", nargs="*", help="run only rows whose name contains one of these")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--list", action="store_true", help="print the names of the rows")
    mode.add_argument("--quick", action="store_true", help="only check agreement, on small tables")
    mode.add_argument("--record", action="store_true", help="write the results into the book")
    options = parser.parse_args()
    if options.record and options.filter:
        parser.error("--record needs a whole run, so it takes no filter")
    for word in options.filter:
        if not any(word in row.name for row in ROWS):
            parser.error(f"no row's name contains '{word}'. --list prints the names")
    return options


def main() -> int:
    options = read_options()
    rows = [row for row in ROWS if any(word in row.name for word in options.filter or [""])]
    if options.list:
        print(*(row.name for row in rows), sep="\n")
        return 0

    machine, races, limits = describe_machine(), RACES.head(), LIMITS.head()
    if not options.quick:
        print(*machine, "", *races, sep="\n")
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        setting = Setting(options.build, Path(scratch), options.quick)
        for row in dict.fromkeys(row.shrunk() for row in rows) if options.quick else rows:
            try:
                results = list(row.run(setting))
            except Failure as failure:
                print(f"{row.name}: {failure}", file=sys.stderr)
                failed = True
                continue
            if options.quick:
                print(f"{row.name}: ok", flush=True)
                continue
            for result in results:
                line = result.line(row.name)
                if isinstance(result, Race):
                    races.append(line)
                    print(line, flush=True)
                else:
                    limits.append(line)
        if len(limits) > len(LIMITS.head()):
            print("", *limits, sep="\n")
        if options.quick and not options.filter:
            draw_ladder(setting)
        if options.record and not failed:
            record([machine, races, limits], draw_ladder(setting))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
