#!/usr/bin/env python3
"""What names, the structure encoder and attention each add to the preset fast, as a mean over seeds."""

import argparse
import tempfile
from pathlib import Path

from harness import (
    CLI,
    MAIN_SETS,
    answer,
    f1_cell,
    import_set,
    print_header,
    print_row,
    require_shared,
    timed,
)

VARIANTS = {
    "The default": [],
    "Without names": ["--no-names"],
    "Without the structure encoder": ["--structure", "none"],
    "Without attention": ["--fusion", "tp"],
    "TreeLSTM for the GCN": ["--structure", "treelstm"],
}


def figures(project: Path, variant: list[str], seed: int) -> dict[str, float]:
    timed(CLI, "train", project, "--seed", seed, *variant)
    return answer(CLI, "evaluate", project, "--json")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="+", default=MAIN_SETS)
    parser.add_argument("--seeds", type=int, default=2)
    options = parser.parse_args()
    require_shared()
    print_header("Model", *options.sets, "Mean")
    with tempfile.TemporaryDirectory() as scratch:
        projects = [import_set(name, Path(scratch) / f"{name}.taxo") for name in options.sets]
        for title, variant in VARIANTS.items():
            runs = [
                [figures(project, variant, seed + 1) for seed in range(options.seeds)] for project in projects
            ]
            print_row([title, *map(f1_cell, runs), f1_cell([run for of_set in runs for run in of_set])])


if __name__ == "__main__":
    main()
