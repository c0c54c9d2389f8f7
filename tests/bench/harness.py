"""What the benchmarks share: the data beside the checkout, timed commands and Markdown tables."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
CLI = ROOT / "build" / "bin" / "taxoscope-cli"
MAIN_SETS = ["bigbasket", "mwpd_titles", "clinc150", "debtags", "reuters"]

Argument = str | int | Path


@dataclass
class Timing:
    seconds: float
    cpu_seconds: float
    peak_mib: float


def require_shared() -> None:
    if not SHARED.exists():
        sys.exit(f"This benchmark needs the data sets and peers in {SHARED}.")


def timed(*command: Argument, output: Path = Path(os.devnull)) -> Timing:
    """Runs a whole command, start-up included. Its messages show only if it fails."""
    start = time.perf_counter()
    with open(output, "wb") as out:
        process = subprocess.Popen([str(part) for part in command], stdout=out, stderr=subprocess.PIPE)
        messages = process.stderr.read() if process.stderr else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{messages.decode(errors='replace')}")
    return Timing(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def answer(*command: Argument) -> Any:
    """The JSON that a command prints."""
    return json.loads(subprocess.check_output([str(part) for part in command]))


def read_jsonl(file: Path) -> list[Any]:
    with open(file, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_jsonl(file: Path, rows: Iterable[object]) -> Path:
    with open(file, "w", encoding="utf-8") as out:
        out.writelines(json.dumps(row) + "\n" for row in rows)
    return file


def import_set(name: str, project: Path) -> Path:
    folder = SHARED / "data" / name
    timed(CLI, "import", project, "--taxonomy", folder / "taxonomy.txt")
    for split in ("train", "val", "test"):
        timed(CLI, "import", project, "--corpus", folder / f"{split}.jsonl", "--split", split)
    return project


def print_header(*titles: str) -> None:
    print()
    print_row(titles)
    print("|---" * len(titles) + "|")


def print_row(cells: Iterable[object]) -> None:
    print(
        "|",
        " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells),
        "|",
        flush=True,
    )


def f1_cell(figures: Sequence[dict[str, float]]) -> str:
    """The mean Micro-F1 and Macro-F1."""
    return " / ".join(
        f"{sum(one[key] for one in figures) / len(figures):.2f}" for key in ("micro_f1", "macro_f1")
    )
