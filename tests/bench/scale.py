#!/usr/bin/env python3
"""Time and memory of training the preset fast on Shopify's taxonomy, with generated short texts."""

import argparse
import tempfile
from pathlib import Path

from generated import labelled_texts
from harness import CLI, SHARED, answer, print_header, print_row, require_shared, timed, write_jsonl


def shopify_paths() -> list[str]:
    lines = (
        (SHARED / "files" / "taxonomies" / "shopify_categories.txt").read_text(encoding="utf-8").splitlines()
    )
    return [line.split(" : ", 1)[1] for line in lines if line.startswith("gid:")]


def write_corpus(file: Path, paths: list[str], count: int) -> None:
    write_jsonl(file, ({"text": text, "labels": [leaf]} for text, leaf in labelled_texts(paths, count)))


def measure(paths: list[str], texts: int, scratch: Path) -> None:
    project = scratch / "p.taxo"
    (scratch / "taxonomy.txt").write_text("\n".join(paths) + "\n", encoding="utf-8")
    write_corpus(scratch / "corpus.jsonl", paths, texts)
    timed(
        CLI, "import", project, "--taxonomy", scratch / "taxonomy.txt", "--corpus", scratch / "corpus.jsonl"
    )
    training = timed(CLI, "train", project)
    timed(CLI, "export", project, "--model", scratch / "model.safetensors")
    size = (scratch / "model.safetensors").stat().st_size / 1e6
    micro_f1 = answer(CLI, "evaluate", project, "--json")["micro_f1"]
    print_row(
        [
            len(paths),
            texts,
            training.seconds,
            training.cpu_seconds,
            round(training.peak_mib),
            round(size),
            micro_f1,
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--cases", nargs="+", default=["1059x100000", "10595x100000", "10595x1000000"], metavar="NODESxTEXTS"
    )
    options = parser.parse_args()
    require_shared()
    print_header("Nodes", "Texts", "Training, s", "CPU, s", "Peak MiB", "Model, MB", "Micro-F1")
    for case in options.cases:
        nodes, texts = map(int, case.split("x"))
        with tempfile.TemporaryDirectory() as scratch:
            measure(shopify_paths()[:nodes], texts, Path(scratch))


if __name__ == "__main__":
    main()
