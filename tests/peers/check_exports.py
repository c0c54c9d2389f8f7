"""Read the exports for fastText and Label Studio with fastText's program and Label Studio's SDK.

The corpus is the demo, with names and texts that these formats trip over.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from label_studio_sdk.label_interface import LabelInterface

ROOT = Path(__file__).resolve().parents[2]
DEMO = ROOT / "datasets/groceries"
AWKWARD = [
    {"id": "007", "text": "two\nlines\tand a __label__word", "labels": ["Sizes \\> 10 > A/V"]},
    {"id": "7", "text": "=1+1 <b>茶</b> </s> 😀", "labels": ['Salt, Pepper > 100% "fine" & <i', "NA"]},
    {"id": "nowhere", "text": "no shelf", "labels": []},
    {"id": "unlabelled", "text": "not yet", "labels": None},
]

Row = dict[str, Any]


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def cli(*arguments: str | Path) -> str:
    return run(ROOT / "build/bin/taxoscope-cli", *arguments)


def names_of(path: str) -> tuple[str, ...]:
    parts = re.findall(r"(?:\\.|[^>\\])+", path)
    return tuple(re.sub(r"\\(.)", r"\1", part).strip() for part in parts)


def check_fasttext(project: Path, rows: list[Row]) -> dict[str, bool]:
    corpus, model = project.with_name("fasttext.txt"), project.with_name("model")
    cli("export", project, "--corpus", corpus)
    run("fasttext", "supervised", "-input", corpus, "-output", model, "-thread", "1", "-epoch", "1")
    counted: Counter[tuple[str, ...]] = Counter()
    for entry in run("fasttext", "dump", f"{model}.bin", "dict").splitlines()[1:]:
        word, count, kind = entry.split(" ")
        if kind == "label":
            counted[names_of(unquote(word.removeprefix("__label__")))] = int(count)
    labelled = [row for row in rows if row["labels"]]
    examples = int(run("fasttext", "test", f"{model}.bin", corpus).split()[1])
    return {
        f"fastText reads {len(labelled)} examples": examples == len(labelled),
        f"fastText counts each of {len(counted)} labels as the project does": counted
        == Counter(names_of(path) for row in labelled for path in row["labels"]),
    }


def paths_in(annotation: Row) -> list[tuple[str, ...]]:
    return [tuple(path) for region in annotation["result"] for path in region["value"]["taxonomy"]]


def check_label_studio(project: Path, rows: list[Row]) -> dict[str, bool]:
    file = project.with_name("tasks.json")
    cli("export", project, "--corpus", file, "--format", "label-studio")
    tasks = json.loads(file.read_text(encoding="utf-8"))
    form = LabelInterface(Path(f"{file}.xml").read_text(encoding="utf-8"))
    form.validate()
    annotations = [item for task in tasks for item in task["annotations"]]
    predictions = [item for task in tasks for item in task["predictions"]]
    stranger = json.loads(json.dumps(next(item for item in predictions if item["result"])))
    stranger["result"][0]["value"]["taxonomy"] = [["No such node"]]
    return {
        f"Label Studio accepts {len(tasks)} tasks": len(tasks) == len(rows)
        and all(form.validate_task({"data": task["data"]}) for task in tasks),
        f"Label Studio accepts {len(annotations)} annotations": all(
            form.validate_region(region) for item in annotations for region in item["result"]
        ),
        f"Label Studio accepts {len(predictions)} predictions": len(predictions) == len(rows)
        and all(form.validate_prediction(item) for item in predictions),
        "Label Studio refuses a node that the configuration lacks": not form.validate_prediction(stranger),
        "The annotations are the project's labels": [paths_in(item) for item in annotations]
        == [[names_of(path) for path in row["labels"]] for row in rows if row["labels"] is not None],
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        project, awkward, plain = (Path(folder) / name for name in ("p.taxo", "awkward.jsonl", "all.jsonl"))
        awkward.write_text("".join(json.dumps(row) + "\n" for row in AWKWARD), encoding="utf-8")
        cli("import", project, "--taxonomy", DEMO / "taxonomy.txt", "--corpus", DEMO / "queries.jsonl")
        cli("import", project, "--corpus", awkward, "--add-labels")
        cli("train", project, "--epochs", "1")
        cli("export", project, "--corpus", plain)
        with open(plain, encoding="utf-8") as lines:
            rows = [json.loads(line) for line in lines]
        checks = check_fasttext(project, rows) | check_label_studio(project, rows)
    for claim, holds in checks.items():
        print("ok    " if holds else "FAILS ", claim)
    sys.exit(0 if all(checks.values()) else 1)


if __name__ == "__main__":
    main()
