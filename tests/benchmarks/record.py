"""Describes the machine, and writes a run into the manual and the kernels' page."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

import threadpoolctl
from timing import Setting, time_program

ROOT = Path(__file__).parents[2]
MANUAL = ROOT / "docs/manual/speed.md"
LADDER = ROOT / "modules/kernels/ladder.svg"


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return found[1] if found else platform.machine()


def describe_machine() -> list[str]:
    libraries = ("NumPy", "SciPy", "scikit-learn", "statsmodels", "pandas", "Polars")
    blas = next(pool for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas")
    settings = {
        "Processor": f"{_processor()}, {platform.machine()}",
        "Cores": os.process_cpu_count(),
        "Peers": ", ".join(f"{name} {version(name)}" for name in libraries),
        "BLAS": f"{blas['internal_api']} {blas['version']} {blas.get('architecture', '')}",
    }
    rows = (f"| {name} | `{value}` |" for name, value in settings.items())
    return ["| Setting | Value |", "| --- | --- |", *rows]


def draw_ladder(setting: Setting) -> str:
    figure = setting.scratch / "ladder.svg"
    setting.settle()
    rows = 5000 if setting.quick else 1_000_000
    time_program([setting.build / "tests/bin/bench-ladder", rows], figure)
    return figure.read_text()


def record(tables: list[list[str]], ladder: str) -> None:
    """Each table replaces the one in the manual that has the same headings."""
    text = MANUAL.read_text()
    for table in tables:
        old = re.compile(rf"^{re.escape(table[0])}\n(\|.*\n)*", re.MULTILINE).search(text)
        if old is None:
            raise SystemExit(f"{MANUAL} has no table that starts with\n{table[0]}")
        text = text[: old.start()] + "\n".join(table) + "\n" + text[old.end() :]
    MANUAL.write_text(text)
    LADDER.write_text(ladder)
