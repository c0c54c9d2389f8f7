#!/usr/bin/env python3
"""The paper's model, TP with GCN, beside the same model in plain PyTorch."""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

from harness import (
    CLI,
    ROOT,
    SHARED,
    answer,
    f1_cell,
    import_set,
    print_header,
    print_row,
    require_shared,
    timed,
)

SETS = ["clinc150", "wos46985_1k", "mwpd_titles"]
PRECISIONS = ["float32", "mixed"]
RATES = ["train_docs_per_s", "predict_docs_per_s"]
PROGRAM = CLI.with_name("bench-paper")


def compare_speed(names: list[str], device: str) -> None:
    timed("cmake", "--build", ROOT / "build", "--target", PROGRAM.name)
    gains: dict[str, list[list[float]]] = {precision: [] for precision in PRECISIONS}
    print_header("Set", "Program", "Training, texts/s", "Prediction, texts/s", "Peak MiB")
    for name in names:
        folder = SHARED / "data" / name
        baseline = answer(sys.executable, SHARED / "bench" / "baseline.py", folder, "--device", device)
        print_row([name, "PyTorch", *(round(baseline[key]) for key in [*RATES, "peak_mib"])])
        for precision in PRECISIONS:
            ours = answer(PROGRAM, folder, precision, "tp", "gcn", device)
            print_row([name, precision, *(round(ours[key]) for key in [*RATES, "peak_mib"])])
            gains[precision].append([ours[key] / baseline[key] for key in RATES])
    for precision, rows in gains.items():
        means = [f"{statistics.geometric_mean(column):.1f} times" for column in zip(*rows, strict=True)]
        print_row(["Geometric mean", precision, *means, ""])


def check_accuracy(name: str, epochs: int, device: str) -> None:
    folder = SHARED / "data" / name
    print_header("Precision", "Micro-F1 / Macro-F1", "CPU seconds")
    with tempfile.TemporaryDirectory() as work:
        project = import_set(name, Path(work) / "paper.taxo")
        predictions = Path(work) / "predictions.jsonl"
        for precision in PRECISIONS:
            options = ["--epochs", str(epochs), "--precision", precision, "--device", device]
            training = timed(CLI, "train", project, "--preset", "paper", *options)
            timed(CLI, "predict", project, "--input", folder / "test.jsonl", output=predictions)
            figures = answer(sys.executable, SHARED / "bench" / "score.py", folder, predictions)
            print_row([precision, f1_cell([figures]), round(training.cpu_seconds)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--epochs", type=int, help="instead, train on the first set and score its test split")
    args = parser.parse_args()
    require_shared()
    if args.epochs:
        check_accuracy(args.sets[0], args.epochs, args.device)
    else:
        compare_speed(args.sets, args.device)


if __name__ == "__main__":
    main()
