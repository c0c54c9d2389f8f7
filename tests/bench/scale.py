#!/usr/bin/env python3
"""Time and memory of training the preset fast on Shopify's taxonomy, with generated short texts."""

import argparse
import itertools
import json
import random
import string
import tempfile
from pathlib import Path

from harness import CLI, SHARED, answer, print_header, print_row, require_shared, timed


def shopify_paths() -> list[str]:
    lines = (
        (SHARED / "files" / "taxonomies" / "shopify_categories.txt").read_text(encoding="utf-8").splitlines()
    )
    return [line.split(" : ", 1)[1] for line in lines if line.startswith("gid:")]


def write_corpus(file: Path, paths: list[str], count: int) -> None:
    """A text has some words of its path, one that is typical of its node, and fillers from a long tail."""
    chance = random.Random(1)
    fillers = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9))) for _ in range(50_000)]
    filler_weights = list(itertools.accumulate(1 / rank for rank in range(1, len(fillers) + 1)))
    leaves = sorted(set(paths) - {path.rpartition(" > ")[0] for path in paths})
    chance.shuffle(leaves)
    typical = {leaf: chance.sample(fillers, 5) for leaf in leaves}
    with open(file, "w", encoding="utf-8") as out:
        for leaf in chance.choices(leaves, [rank**-0.7 for rank in range(1, len(leaves) + 1)], k=count):
            names = leaf.split(" > ")
            words = [word for word in names[-1].split() if chance.random() < 0.7]
            words += [chance.choice(chance.choice(names).split()), chance.choice(typical[leaf])]
            words += chance.choices(fillers, cum_weights=filler_weights, k=chance.randint(1, 3))
            chance.shuffle(words)
            print(json.dumps({"text": " ".join(words), "labels": [leaf]}), file=out)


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
