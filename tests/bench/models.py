#!/usr/bin/env python3
"""Test accuracy, calibration and training time of the presets, beside their peers."""

import argparse
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from harness import (
    CLI,
    MAIN_SETS,
    SHARED,
    answer,
    f1_cell,
    import_set,
    print_header,
    print_row,
    read_jsonl,
    require_shared,
    timed,
)
from peers_timing import encoding_seconds


def calibration_error(documents: list[dict], predictions: list[dict], leaves: set[str]) -> float:
    """Of each text's likeliest leaf, over ten bins of equal width."""
    gaps = [0.0] * 10
    for document, prediction in zip(documents, predictions, strict=True):
        scores = [(score, path) for path, score in prediction["scores"].items() if path in leaves]
        probability, path = max(scores, default=(0.0, ""))
        gaps[min(int(probability * 10), 9)] += probability - (path in document["labels"])
    return sum(map(abs, gaps)) / len(documents)


def measure(name: str, preset: str, project: Path) -> dict[str, float]:
    folder, output = SHARED / "data" / name, project.with_suffix(".jsonl")
    first = timed(CLI, "train", project, "--preset", preset)
    again = timed(CLI, "train", project, "--preset", preset, "--json", output=output)
    run = read_jsonl(output)[0]["run"]
    timed(CLI, "predict", project, "--run", run, "--input", folder / "test.jsonl", output=output)
    paths = set((folder / "taxonomy.txt").read_text(encoding="utf-8").splitlines())
    leaves = paths - {path.rpartition(" > ")[0] for path in paths}
    error = calibration_error(read_jsonl(folder / "test.jsonl"), read_jsonl(output), leaves)
    scores = answer(sys.executable, SHARED / "bench" / "score.py", folder, output)
    return scores | {"ece": error, "first_s": first.seconds, "train_s": again.seconds}


def measure_peer(name: str, peer: str) -> dict[str, float]:
    folder = SHARED / "data" / name
    if peer != "sentence-transformers":
        return answer(sys.executable, SHARED / "bench" / "peers.py", peer, folder)
    texts = [
        row["text"] for split in ("train", "val", "test") for row in read_jsonl(folder / f"{split}.jsonl")
    ]
    return {"first_s": encoding_seconds(texts)}


def show(name: str, model: str, results: list[dict[str, float]]) -> None:
    """The mean scores, the worst calibration and the summed times."""
    row: list[object] = [name, model, f1_cell(results) if "micro_f1" in results[0] else ""]
    row.append(f"{max(result['ece'] for result in results):.3f}" if "ece" in results[0] else "")
    row += [
        sum(result[key] for result in results) if key in results[0] else "" for key in ("first_s", "train_s")
    ]
    print_row(row)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="+", default=MAIN_SETS)
    parser.add_argument("--presets", nargs="*", default=["fast", "accurate", "local"])
    parser.add_argument("--peers", nargs="*", default=["svm", "fasttext", "sentence-transformers"])
    options = parser.parse_args()
    require_shared()
    results = defaultdict(list)
    print_header("Set", "Model", "Micro-F1 / Macro-F1", "ECE", "First run, s", "Training, s")
    for name in options.sets:
        with tempfile.TemporaryDirectory() as scratch:
            project = import_set(name, Path(scratch) / "p.taxo")
            for model in options.presets + options.peers:
                result = (
                    measure(name, model, project) if model in options.presets else measure_peer(name, model)
                )
                results[model].append(result)
                show(name, model, [result])
    for model, all_sets in results.items():
        show("All", model, all_sets)


if __name__ == "__main__":
    main()
