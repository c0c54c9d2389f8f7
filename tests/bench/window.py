#!/usr/bin/env python3
"""Drives the real window on a small project and on a large one, each with a trained run."""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

from generated import trained_project
from harness import ROOT, print_header, print_row, timed


def measure(project: Path, scratch: Path, options: list[str]) -> dict[str, float]:
    copy = shutil.copy(project, scratch / f"copy-{project.name}")
    command = [ROOT / "build" / "bin" / "bench-window", copy, *options]
    rows = (line.split("\t") for line in subprocess.check_output(command, text=True).splitlines())
    return {name: float(value) for name, value in rows}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs=2, default=["10000x1000", "1000000x100000"], metavar="TEXTSxNODES")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the projects there, for the next call"
    )
    parser.add_argument(
        "--cpu", action="store_true", help="count CPU time of the window's thread, if others are busy"
    )
    options = parser.parse_args()
    timed("cmake", "--build", ROOT / "build", "--target", "bench-window")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        projects = [
            trained_project(options.keep or scratch, *map(int, size.split("x"))) for size in options.sizes
        ]
        small, large = (measure(project, scratch, ["--cpu"] * options.cpu) for project in projects)
    print_header("Milliseconds", *options.sizes, "Ratio")
    for name, value in small.items():
        print_row([name, f"{value:.1f}", f"{large[name]:.1f}", f"{large[name] / value:.1f}"])


if __name__ == "__main__":
    main()
