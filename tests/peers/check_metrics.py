"""Compare `evaluate --json` with scikit-learn and HiClass, on the labels that `predict` gives.

With --write-case, write the small fixed case that the tests of core/evaluation hold their values for.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from hiclass import metrics as hierarchical
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

ROOT = Path(__file__).resolve().parents[2]
CASE = ROOT / "tests/core/evaluation/peer_case.json"
DEMO = ROOT / "datasets/groceries"
SEPARATOR = " > "
TOLERANCE = 1e-3

Labels = list[list[str]]


def lineage(path: str) -> list[str]:
    names = path.split(SEPARATOR)
    return [SEPARATOR.join(names[:end]) for end in range(1, len(names) + 1)]


def indicators(nodes: list[str], labels: Labels) -> np.ndarray:
    closed = [{node for path in paths for node in lineage(path)} for paths in labels]
    return MultiLabelBinarizer(classes=nodes).fit_transform(closed)


def by_scikit_learn(truth: np.ndarray, guess: np.ndarray, weights: list[float] | None) -> dict[str, float]:
    present = np.flatnonzero(truth.sum(axis=0))
    options = {"sample_weight": weights, "zero_division": 0}
    return {
        "micro_f1": 100 * metrics.f1_score(truth, guess, average="micro", **options),
        "macro_f1": 100 * metrics.f1_score(truth, guess, average="macro", labels=present, **options),
        "precision": 100 * metrics.precision_score(truth, guess, average="micro", **options),
        "recall": 100 * metrics.recall_score(truth, guess, average="micro", **options),
        "exact_match": 100 * metrics.accuracy_score(truth, guess, sample_weight=weights),
    }


def by_hiclass(truth: Labels, guess: Labels) -> dict[str, float]:
    """HiClass takes texts x paths x levels, padded with empty names."""
    most_paths = max(map(len, truth + guess))
    levels = max(len(lineage(path)) for paths in truth + guess for path in paths)

    def padded(labels: Labels) -> np.ndarray:
        array = np.full((len(labels), most_paths, levels), "", dtype=object)
        for row, paths in enumerate(labels):
            for column, path in enumerate(paths):
                array[row, column, : len(lineage(path))] = lineage(path)
        return array

    scores = {"micro_f1": hierarchical.f1, "precision": hierarchical.precision, "recall": hierarchical.recall}
    return {key: 100 * score(padded(truth), padded(guess)) for key, score in scores.items()}


def peer_figures(nodes: list[str], truth: Labels, guess: Labels, weights: list[float]) -> dict[str, Any]:
    wanted, given = indicators(nodes, truth), indicators(nodes, guess)
    node_f1 = metrics.f1_score(wanted, given, average=None, zero_division=0)
    return {
        "scikit_learn": by_scikit_learn(wanted, given, None),
        "scikit_learn_weighted": by_scikit_learn(wanted, given, weights),
        "hiclass": by_hiclass(truth, guess),
        "node_f1": {node: 100 * f1 for node, f1 in zip(nodes, node_f1, strict=True)},
    }


def write_case() -> None:
    leaves = ["A > a > x", "A > a > y", "A > b", "B > a > x", "B > c", "C", "D > unused"]
    nodes = sorted({node for leaf in leaves for node in lineage(leaf)})
    used = [node for node in nodes if node != "D > unused"]
    draw = random.Random(1)
    truth = [draw.sample(used[:-1], draw.choice([0, 1, 1, 1, 2, 3])) for _ in range(40)]
    guess = [
        [path if draw.random() < 0.6 else draw.choice(used) for path in paths if draw.random() < 0.9]
        + draw.sample(used, draw.choice([0, 0, 0, 1]))
        for paths in truth
    ]
    weights = [float(draw.randint(1, 30)) for _ in truth]
    case = {"paths": leaves, "labelled": truth, "predicted": guess, "weights": weights}
    case |= peer_figures(nodes, truth, guess, weights)
    lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in case.items())
    CASE.write_text("{\n" + lines + "\n}\n")


def cli(*arguments: str | Path) -> str:
    command = [ROOT / "build/bin/taxoscope-cli", *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def count_differences(project: Path, scratch: Path) -> int:
    corpus, test = scratch / "corpus.jsonl", scratch / "test.jsonl"
    cli("export", project, "--corpus", corpus)
    with open(corpus, encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if row["split"] == "test" and row["labels"] is not None]
    test.write_text("".join(json.dumps({"id": row["id"], "text": row["text"]}) + "\n" for row in rows))
    truth = [row["labels"] for row in rows]
    guess = [
        json.loads(line)["labels"] for line in cli("predict", project, "--input", test).split("\n") if line
    ]
    nodes = sorted({node for paths in truth + guess for path in paths for node in lineage(path)})
    peers = peer_figures(nodes, truth, guess, [row.get("weight", 1) for row in rows])

    plain = json.loads(cli("evaluate", project, "--json"))
    ours = {
        "scikit_learn": plain,
        "scikit_learn_weighted": json.loads(cli("evaluate", project, "--weighted", "--json")),
        "hiclass": plain,
        "node_f1": {node["path"]: node["f1"] for node in plain["nodes"]},
    }
    differences = 0
    for group, figures in peers.items():
        wrong = [key for key, value in figures.items() if abs(value - ours[group][key]) > TOLERANCE]
        print(f"{group}: {len(figures) - len(wrong)} of {len(figures)} figures agree, on {len(rows)} texts")
        for key in wrong:
            print(f"  {key}: {ours[group][key]} here, {figures[key]} there")
        differences += len(wrong)
    return differences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "project", nargs="?", type=Path, help="a trained project without pinned or model's labels"
    )
    parser.add_argument("--write-case", action="store_true")
    arguments = parser.parse_args()
    if arguments.write_case:
        write_case()
        return
    with tempfile.TemporaryDirectory() as folder:
        project = arguments.project or Path(folder) / "demo.taxo"
        if not arguments.project:
            files = ["--taxonomy", str(DEMO / "taxonomy.txt"), "--corpus", str(DEMO / "queries.jsonl")]
            cli("import", project, *files, "--weight", "weight")
            cli("train", project)
        sys.exit(1 if count_differences(project, Path(folder)) else 0)


if __name__ == "__main__":
    main()
