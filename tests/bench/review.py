"""Finding wrong labels beside cleanlab, and how much the queue of unlabelled texts teaches.

usage: review.py [suspects|queue] [SET...] [--split val|test]
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
CLI = ROOT / "build/bin/taxoscope-cli"
NOISE = [sys.executable, SHARED / "bench/noise.py"]
BATCH, QUEUE_LABELS, RANDOM_LABELS = 250, 2500, 4000

Rows = list[dict[str, Any]]


def run(*words: object, given: str | None = None) -> str:
    done = subprocess.run([str(word) for word in words], input=given, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def parsed(lines: str) -> Rows:
    return [json.loads(line) for line in lines.split("\n") if line]


def as_lines(rows: Rows) -> str:
    return "".join(json.dumps(row) + "\n" for row in rows)


def suspects(data: Path, scratch: Path) -> dict[str, Any]:
    noisy, ranking, project = scratch / "noisy.jsonl", scratch / "ranking.jsonl", scratch / "noisy.taxo"
    noisy.write_text(run(*NOISE, "plant", data, 1))
    run(CLI, "import", project, "--taxonomy", data / "taxonomy.txt", "--corpus", noisy, "--split", "train")
    commands = {"taxoscope": [CLI, "suspects", project]}
    # cleanlab's ranking takes one label a text.
    if all(len(row["labels"]) == 1 for row in parsed(noisy.read_text())):
        commands["cleanlab"] = [*NOISE, "peer", noisy]
    figures = {}
    for name, command in commands.items():
        start = time.perf_counter()
        ranking.write_text(run(*command))
        seconds = round(time.perf_counter() - start, 2)
        figures[name] = json.loads(run(*NOISE, "score", data, noisy, ranking)) | {"seconds": seconds}
    return figures


def queue(data: Path, scratch: Path, split: str) -> dict[str, Any]:
    truth = {row["id"]: row for row in parsed((data / "train.jsonl").read_text())}
    pool, project = scratch / "pool.jsonl", scratch / "pool.taxo"
    pool.write_text(as_lines([row | {"labels": None} for row in truth.values()]))
    run(CLI, "import", project, "--taxonomy", data / "taxonomy.txt", "--corpus", pool, "--split", "train")
    run(CLI, "import", project, "--corpus", data / f"{split}.jsonl", "--split", "test")

    def learn(rows: Rows) -> float:
        if rows:
            run(CLI, "relabel", project, "--input", "-", given=as_lines([truth[row["id"]] for row in rows]))
        run(CLI, "train", project)
        return round(float(json.loads(run(CLI, "evaluate", project, "--json"))["macro_f1"]), 2)

    at_random = []
    for seed in (1, 2, 3):
        at_random.append(learn(random.Random(seed).sample(list(truth.values()), RANDOM_LABELS)))
        run(CLI, "undo", project)
    by_queue = {0: learn([])}
    for labels in range(BATCH, QUEUE_LABELS + 1, BATCH):
        by_queue[labels] = learn(parsed(run(CLI, "queue", project, "unlabelled", "--top", BATCH)))
    return {f"{RANDOM_LABELS}_at_random": at_random, "by_queue": by_queue}


def main() -> None:
    default_sets = {"suspects": ["clinc150", "mwpd_titles", "debtags"], "queue": ["bigbasket", "clinc150"]}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=default_sets)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--split", default="test", choices=["val", "test"])
    arguments = parser.parse_args()
    for part in [arguments.part] if arguments.part else default_sets:
        for name in arguments.sets or default_sets[part]:
            with tempfile.TemporaryDirectory() as folder:
                data, scratch = SHARED / "data" / name, Path(folder)
                figures = suspects(data, scratch) if part == "suspects" else queue(data, scratch, arguments.split)
                print(json.dumps({"set": name} | figures), flush=True)


if __name__ == "__main__":
    main()
