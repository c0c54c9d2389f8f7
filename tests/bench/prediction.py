#!/usr/bin/env python3
"""Seconds of the whole predict command: fast beside fastText, and accurate beside sentence-transformers."""

import argparse
import random
import tempfile
from pathlib import Path

from harness import CLI, SHARED, import_set, print_header, print_row, read_jsonl, require_shared, timed
from peers_timing import encoding_seconds, fasttext_seconds


def distinct_lines(name: str, count: int) -> list[str]:
    """Real texts, each with one word swapped for another text's, so that hardly any two are equal."""
    files = (SHARED / "data" / name / f"{split}.jsonl" for split in ("train", "val", "test"))
    texts = [row["text"].split() for file in files for row in read_jsonl(file) if row["text"].strip()]
    chance = random.Random(1)
    lines = []
    for _ in range(count):
        words = list(chance.choice(texts))
        words[chance.randrange(len(words))] = chance.choice(chance.choice(texts))
        lines.append(" ".join(words))
    return lines


def compare(name: str, preset: str, count: int, scratch: Path) -> None:
    project = import_set(name, scratch / "p.taxo")
    timed(CLI, "train", project, "--preset", preset)
    lines = distinct_lines(name, count)
    (scratch / "input.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    own = timed(CLI, "predict", project, "--input", scratch / "input.txt").seconds
    if preset == "accurate":
        peer = encoding_seconds(lines)
    else:
        peer = fasttext_seconds(read_jsonl(SHARED / "data" / name / "train.jsonl"), lines, scratch)
    print_row([name, preset, count, own, peer, f"{peer / own:.1f}×"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="+", default=["clinc150", "bigbasket"])
    parser.add_argument("--presets", nargs="+", default=["fast", "accurate"])
    parser.add_argument("--lines", type=int, default=200_000)
    options = parser.parse_args()
    require_shared()
    print_header("Set", "Preset", "Lines", "Taxoscope, s", "Peer, s", "Speed")
    for name in options.sets:
        for preset in options.presets:
            with tempfile.TemporaryDirectory() as scratch:
                compare(name, preset, options.lines, Path(scratch))


if __name__ == "__main__":
    main()
