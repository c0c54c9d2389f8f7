"""How long the peers take to read texts."""

import re
import time
from pathlib import Path

from harness import timed


def encoding_seconds(texts: list[str]) -> float:
    """sentence-transformers with its defaults, once it has loaded."""
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    model.encode(texts[:64])
    start = time.perf_counter()
    model.encode(texts)
    return time.perf_counter() - start


def fasttext_seconds(examples: list[dict], texts: list[str], scratch: Path) -> float:
    """The whole predict-prob command. Its model has the sizes of peers.py; epochs don't change its speed."""

    def words(text: str) -> str:
        return " ".join(re.findall(r"\w+", text.lower())) + "\n"

    numbers: dict[str, int] = {}
    with open(scratch / "fasttext-train.txt", "w", encoding="utf-8") as out:
        for row in examples:
            out.writelines(f"__label__{numbers.setdefault(label, len(numbers))} " for label in row["labels"])
            out.write(words(row["text"]))
    (scratch / "fasttext-input.txt").write_text("".join(map(words, texts)), encoding="utf-8")
    options = "-epoch 1 -dim 100 -wordNgrams 2 -bucket 500000 -thread 2"
    if sum(len(row["text"]) for row in examples) < 300 * len(examples):
        options += " -minn 3 -maxn 5"
    if sum(len(row["labels"]) for row in examples) > 1.2 * len(examples):
        options += " -loss ova"
    timed(
        "fasttext",
        "supervised",
        "-input",
        scratch / "fasttext-train.txt",
        "-output",
        scratch / "peer",
        *options.split(),
    )
    return timed("fasttext", "predict-prob", scratch / "peer.bin", scratch / "fasttext-input.txt", 5).seconds
