#!/usr/bin/env python3
"""Finding wrong labels beside cleanlab, and how much the queue of unlabelled texts teaches."""

import argparse
import json
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness import CLI, SHARED, answer, print_header, print_row, read_jsonl, require_shared, timed

NOISE = (sys.executable, SHARED / "bench/noise.py")
BATCH, QUEUE_LABELS, RANDOM_LABELS = 250, 2500, 4000


def write_jsonl(file: Path, rows: list[Any]) -> Path:
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return file


def training_project(data: Path, corpus: Path) -> Path:
    project = corpus.with_suffix(".taxo")
    timed(CLI, "import", project, "--taxonomy", data / "taxonomy.txt", "--corpus", corpus, "--split", "train")
    return project


def suspects(data: Path, scratch: Path) -> None:
    noisy, ranking = scratch / "noisy.jsonl", scratch / "ranking.jsonl"
    timed(*NOISE, "plant", data, 1, output=noisy)

    def measure(*command: str | Path) -> list[float]:
        seconds = timed(*command, output=ranking).seconds
        return [answer(*NOISE, "score", data, noisy, ranking)["average_precision"], seconds]

    figures = measure(CLI, "suspects", training_project(data, noisy))
    # cleanlab's ranking takes one label a text.
    if all(len(row["labels"]) == 1 for row in read_jsonl(noisy)):
        figures += measure(*NOISE, "peer", noisy)
    print_row([data.name, *figures])


def queue(data: Path, scratch: Path, split: str) -> None:
    truth = {row["id"]: row for row in read_jsonl(data / "train.jsonl")}
    pool = write_jsonl(scratch / "pool.jsonl", [row | {"labels": None} for row in truth.values()])
    project, batch = training_project(data, pool), scratch / "batch.jsonl"
    timed(CLI, "import", project, "--corpus", data / f"{split}.jsonl", "--split", "test")

    def learn(rows: list[Any]) -> float:
        timed(CLI, "relabel", project, "--input", write_jsonl(batch, [truth[row["id"]] for row in rows]))
        timed(CLI, "train", project)
        return answer(CLI, "evaluate", project, "--json")["macro_f1"]

    at_random = []
    for seed in (1, 2, 3):
        at_random.append(learn(random.Random(seed).sample(list(truth.values()), RANDOM_LABELS)))
        timed(CLI, "undo", project)
    timed(CLI, "train", project)
    by_queue = []
    for _ in range(QUEUE_LABELS // BATCH):
        timed(CLI, "queue", project, "unlabelled", "--top", BATCH, output=batch)
        by_queue.append(learn(read_jsonl(batch)))
    print_row([data.name, sum(at_random) / len(at_random), *by_queue[-3:]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["suspects", "queue"])
    parser.add_argument("--sets", nargs="+")
    parser.add_argument(
        "--split", default="test", choices=["val", "test"], help="what the queue is judged on"
    )
    options = parser.parse_args()
    require_shared()
    if options.only != "queue":
        print_header("Set", "Average precision", "Seconds", "cleanlab", "Seconds")
        for name in options.sets or ["clinc150", "mwpd_titles", "debtags"]:
            with tempfile.TemporaryDirectory() as scratch:
                suspects(SHARED / "data" / name, Path(scratch))
    if options.only != "suspects":
        sizes = range(QUEUE_LABELS - 2 * BATCH, QUEUE_LABELS + 1, BATCH)
        print_header("Set", f"{RANDOM_LABELS} at random", *(f"{size} by the queue" for size in sizes))
        for name in options.sets or ["bigbasket", "clinc150"]:
            with tempfile.TemporaryDirectory() as scratch:
                queue(SHARED / "data" / name, Path(scratch), options.split)


if __name__ == "__main__":
    main()
