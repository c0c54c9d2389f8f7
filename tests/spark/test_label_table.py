"""Submits the job to a real Spark with two executor processes. Run it with ./dev spark."""

import csv
import json
import os
import subprocess
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).parents[2]
CLI = ROOT / "build/bin/taxoscope-cli"
DEMO = ROOT / "datasets/groceries"
AWKWARD = ["cat\tfood", "whole\nmilk", "oat\r\nmilk\n", "", None, " ", '"a", \\n', "猫粮 🐈", "red\u2028wine"]
TEXTS = AWKWARD + [json.loads(line)["text"] for line in (DEMO / "queries.jsonl").read_text().splitlines()]

# Notes its executor at each call. The very first call dies after three lines of output.
FLAKY = """#!/bin/sh
echo "$PWD" >>"{folder}/calls"
if mkdir "{folder}/failed" 2>/dev/null; then "{cli}" "$@" | head -n 3; kill -9 $$; fi
exec "{cli}" "$@"
"""


def cli(*arguments: object) -> str:
    return subprocess.run([CLI, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout


def submit(folder: Path, *arguments: object) -> subprocess.CompletedProcess[str]:
    (folder / "home").mkdir()
    spark = Path(os.environ["SPARK_HOME"])
    # Executors work under Spark's home, so each test gets its own.
    for part in ("bin", "jars", "python"):
        (folder / "home" / part).symlink_to(spark / part)
    (folder / "home/RELEASE").touch()
    command = [
        spark / "bin/spark-submit",
        "--master",
        "local-cluster[2,1,1024]",
        "--conf",
        "spark.ui.enabled=false",
    ]
    command += [
        "--conf",
        "spark.scheduler.minRegisteredResourcesRatio=1",
        ROOT / "tools/spark/label_table.py",
    ]
    environment = {**os.environ, "SPARK_HOME": str(folder / "home"), "SPARK_LOCAL_IP": "127.0.0.1"}
    return subprocess.run(
        [str(part) for part in (*command, "--output", "out", *arguments)],
        cwd=folder,
        env=environment,
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def model(tmp_path_factory: pytest.TempPathFactory) -> Path:
    project = tmp_path_factory.mktemp("model") / "demo.taxo"
    cli("import", project, "--taxonomy", DEMO / "taxonomy.txt", "--corpus", DEMO / "queries.jsonl")
    cli("train", project)
    cli("export", project, "--model", project.with_suffix(".model"))
    return project.with_suffix(".model")


def assert_as_one_process(model: Path, folder: Path, prefix: str = "") -> None:
    (folder / "texts.jsonl").write_text("".join(json.dumps({"text": text or ""}) + "\n" for text in TEXTS))
    expected = [
        json.loads(line) for line in cli("predict", model, "--input", folder / "texts.jsonl").splitlines()
    ]
    rows = sorted(pq.read_table(folder / "out").to_pylist(), key=lambda row: int(row["id"]))
    assert [row[prefix + "labels"] for row in rows] == [answer["labels"] for answer in expected]
    assert [dict(row[prefix + "scores"]) for row in rows] == [answer["scores"] for answer in expected]
    assert [row["query"] or "" for row in rows] == [text or "" for text in TEXTS]
    assert any(row[prefix + "labels"] for row in rows)


def test_equals_one_process_although_a_task_fails(model: Path, tmp_path: Path) -> None:
    pq.write_table(pa.table({"id": range(len(TEXTS)), "query": TEXTS}), tmp_path / "log.parquet")
    program = tmp_path / "flaky"
    program.write_text(FLAKY.format(folder=tmp_path, cli=CLI))
    program.chmod(0o755)
    done = submit(
        tmp_path,
        "--input",
        "log.parquet",
        "--text",
        "query",
        "--model",
        model,
        "--program",
        program,
        "--partitions",
        4,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    calls = (tmp_path / "calls").read_text().splitlines()
    assert (len(calls), len(set(calls))) == (5, 2)
    assert_as_one_process(model, tmp_path)


def test_reads_csv_that_has_labels_already(model: Path, tmp_path: Path) -> None:
    with (tmp_path / "log.csv").open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [("id", "query", "labels"), *((i, t, "old") for i, t in enumerate(TEXTS))]
        )
    done = submit(
        tmp_path,
        "--input",
        "log.csv",
        "--format",
        "csv",
        "--text",
        "query",
        "--model",
        model,
        "--program",
        CLI,
        "--prefix",
        "new_",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert_as_one_process(model, tmp_path, "new_")


def test_a_broken_model_fails_the_job_with_the_reason(tmp_path: Path) -> None:
    pq.write_table(pa.table({"text": ["milk"]}), tmp_path / "log.parquet")
    (tmp_path / "broken.model").write_text("nothing of use")
    done = submit(tmp_path, "--input", "log.parquet", "--model", "broken.model", "--program", CLI)
    assert done.returncode != 0
    assert "not a model file" in done.stdout + done.stderr
    assert not list(tmp_path.glob("out/*.parquet"))
