#!/usr/bin/env python3
"""CPU time and memory of each bulk command, on a generated project and on larger ones."""

import argparse
import itertools
import json
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from generated import trained_project, write_paths
from harness import CLI, Argument, Timing, print_header, print_row, timed, write_jsonl


def next_version(paths: list[str]) -> list[str]:
    """Of every fifty leaves, one is renamed, one moved to the top level and one removed."""
    parents = {path.rpartition(" > ")[0] for path in paths}
    changed = {}
    for index, path in enumerate(path for path in paths if path not in parents):
        changed[path] = {0: path + "s", 1: f"{path.rpartition(' > ')[2]} {index}", 2: ""}.get(
            index % 50, path
        )
    return [changed.get(path, path) for path in paths if changed.get(path, path)]


def commands(project: Path, scratch: Path) -> Iterator[tuple[str, list[Argument]]]:
    copy = shutil.copy(project, scratch / f"copy-{project.name}")
    corpus = project.with_suffix(".jsonl")
    paths = project.with_suffix(".txt").read_text(encoding="utf-8").splitlines()
    with open(corpus, encoding="utf-8") as lines:
        rows = ({"id": json.loads(line)["id"], "labels": [paths[-1]]} for line in lines)
        labels = write_jsonl(scratch / "labels.jsonl", rows)
    with open(corpus, encoding="utf-8") as lines:
        tenth = write_jsonl(scratch / "tenth.jsonl", map(json.loads, itertools.islice(lines, 0, None, 10)))
    first_words = [path.rpartition(" > ")[2].split()[0] for path in paths]
    common_name = paths[first_words.index(statistics.mode(first_words))]
    yield "evaluate", ["evaluate", copy, "--json"]
    yield "suspects", ["suspects", copy, "--top", 100]
    yield "duplicates", ["queue", copy, "conflicts", "--top", 100]
    yield "similar", ["queue", copy, "--candidates", common_name]
    yield "export", ["export", copy, "--corpus", scratch / "out.csv"]
    yield "predict-tenth", ["predict", copy, "--input", tenth]
    yield "predict", ["predict", copy, "--input", corpus]
    yield "relabel", ["relabel", copy, "--input", labels]
    yield "undo", ["undo", copy]
    yield "migrate", ["migrate", copy, "--taxonomy", write_paths(scratch / "next.txt", next_version(paths))]


def measure(project: Path, scratch: Path, skipped: list[str]) -> dict[str, Timing]:
    return {name: timed(CLI, *command) for name, command in commands(project, scratch) if name not in skipped}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sizes", nargs="+", default=["100000x1000", "1000000x1000", "1000000x10000"], metavar="TEXTSxNODES"
    )
    parser.add_argument("--skip", nargs="+", default=[], metavar="COMMAND")
    parser.add_argument(
        "--keep", type=Path, metavar="FOLDER", help="keep the projects there, for the next call"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        projects = [
            trained_project(options.keep or scratch, *map(int, size.split("x"))) for size in options.sizes
        ]
        first, *others = (measure(project, scratch, options.skip) for project in projects)
    titles = [title for size in options.sizes[1:] for title in (f"{size}, CPU s", "Ratio", "MiB")]
    print_header("Command", f"{options.sizes[0]}, CPU s", "MiB", *titles)
    for name, base in first.items():
        cells: list[object] = [name, base.cpu_seconds, round(base.peak_mib)]
        for timing in (other[name] for other in others):
            cells += [
                timing.cpu_seconds,
                f"{timing.cpu_seconds / base.cpu_seconds:.1f}",
                round(timing.peak_mib),
            ]
        print_row(cells)


if __name__ == "__main__":
    main()
