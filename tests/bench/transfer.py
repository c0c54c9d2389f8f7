#!/usr/bin/env python3
"""Imports a generated CSV beside the sqlite3 shell, imports it again and exports it."""

import argparse
import random
import string
import tempfile
from pathlib import Path

from harness import CLI, Argument, Timing, print_header, print_row, timed

WORDS = 50_000


def write_corpus(file: Path, rows: int) -> None:
    """Titles of 4 to 15 skewed words, with skewed labels on a tree of 1,000 leaves."""
    chance = random.Random(1)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 8))) for _ in range(WORDS)]
    with open(file, "w", encoding="utf-8") as out:
        out.write("id,text,labels\n")
        for row in range(rows):
            common = [words[int(WORDS ** chance.random()) - 1] for _ in range(chance.randint(3, 14))]
            leaf = int(1000 * chance.random() ** 3)
            path = f"Department {leaf // 100} > Aisle {leaf // 10} > Shelf {leaf}"
            out.write(f"{row},{chance.choice(words)} {' '.join(common)},{path}\n")


def report(name: str, timing: Timing) -> None:
    print_row([name, timing.seconds, timing.cpu_seconds, round(timing.peak_mib)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        corpus, project = scratch / "corpus.csv", scratch / "p.taxo"
        write_corpus(corpus, parser.parse_args().rows)
        print_header("Command", "Seconds", "CPU seconds", "Peak MiB")
        peer = timed(
            "sqlite3",
            scratch / "peer.db",
            f".import --csv {corpus} documents",
            "CREATE VIRTUAL TABLE search USING fts5 (text, content = documents)",
            "INSERT INTO search (search) VALUES ('rebuild')",
        )
        report("`sqlite3`: `.import`, then an FTS5 index", peer)
        report("`import`", timed(CLI, "import", project, "--corpus", corpus))
        report("`import` again, unchanged", timed(CLI, "import", project, "--corpus", corpus))
        report("`export` as CSV", timed(CLI, "export", project, "--corpus", scratch / "out.csv"))
        with open(corpus, encoding="utf-8") as old, open(scratch / "new.csv", "w", encoding="utf-8") as new:
            new.writelines(line.replace("Shelf", "Rack") for line in old)
        relabel = timed(CLI, "import", project, "--corpus", scratch / "new.csv")
        report("`import` again, every label changed", relabel)
        by_date: list[Argument] = ["--corpus", corpus, "--id", "id", "--date-column", "id"]
        report("`import`, split by date", timed(CLI, "import", scratch / "dated.taxo", *by_date))


if __name__ == "__main__":
    main()
