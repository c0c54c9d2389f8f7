"""Labels a table on Apache Spark with an exported Taxoscope model, and writes it as Parquet."""

import argparse
import itertools
import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
from pyspark import SparkFiles
from pyspark.sql import DataFrame, SparkSession, functions, types

TEXT = "_taxoscope_text"


def predict(program: str, model: str, threads: str, texts: Path, answers: Path) -> None:
    shipped = SparkFiles.get(program)
    command = [
        shipped if os.path.exists(shipped) else program,
        "predict",
        SparkFiles.get(model),
        "--input",
        str(texts),
    ]
    with answers.open("wb") as output:
        environment = {**os.environ, "OMP_NUM_THREADS": threads}
        done = subprocess.run(command, stdout=output, stderr=subprocess.PIPE, env=environment)
    if done.returncode != 0:
        raise RuntimeError(
            f"{program} ended with status {done.returncode}: {done.stderr.decode(errors='replace')}"
        )


def spool(batches: Iterable[pa.RecordBatch], first: pa.RecordBatch, rows: Path, texts: Path) -> None:
    with pa.ipc.new_stream(str(rows), first.schema) as writer, texts.open("w") as lines:
        for batch in itertools.chain([first], batches):
            writer.write_batch(batch)
            lines.writelines(json.dumps({"text": text}) + "\n" for text in batch[TEXT].to_pylist())


def with_answers(batch: pa.RecordBatch, lines: Iterable[bytes], prefix: str) -> pa.RecordBatch:
    answers = [json.loads(line) for line in itertools.islice(lines, batch.num_rows)]
    if len(answers) != batch.num_rows:
        raise RuntimeError("taxoscope-cli predict gave fewer lines than it got texts.")
    labels = pa.array([answer["labels"] for answer in answers], pa.list_(pa.string()))
    scores = pa.array(
        [list(answer["scores"].items()) for answer in answers], pa.map_(pa.string(), pa.float64())
    )
    return (
        batch.drop_columns(TEXT)
        .append_column(prefix + "labels", labels)
        .append_column(prefix + "scores", scores)
    )


def label(
    table: DataFrame, model: str, text_columns: list[str], program: str = "taxoscope-cli", prefix: str = ""
) -> DataFrame:
    """Adds the columns `labels` and `scores`, with `prefix` before their names."""
    if taken := {name.lower() for name in table.columns} & {
        f"{prefix}labels".lower(),
        f"{prefix}scores".lower(),
    }:
        raise ValueError(f"The table already has a column {min(taken)}. Give the new ones a --prefix.")
    context = table.sparkSession.sparkContext
    context.addFile(model)
    threads = context.getConf().get("spark.task.cpus", "1")

    # A partition waits on the executor's disk, so any size takes one process and little memory.
    def label_partition(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        filled = (batch for batch in batches if batch.num_rows)
        if (first := next(filled, None)) is None:
            return
        with tempfile.TemporaryDirectory(
            dir=os.environ.get("SPARK_LOCAL_DIRS", "").split(",")[0] or None
        ) as folder:
            rows, texts, answers = (
                Path(folder, name) for name in ("rows.arrow", "texts.jsonl", "answers.jsonl")
            )
            spool(filled, first, rows, texts)
            predict(program, os.path.basename(model), threads, texts, answers)
            with pa.OSFile(str(rows)) as spooled, answers.open("rb") as lines:
                for batch in pa.ipc.open_stream(spooled):
                    yield with_answers(batch, lines, prefix)

    schema = types.StructType(
        [
            *table.schema,
            types.StructField(prefix + "labels", types.ArrayType(types.StringType())),
            types.StructField(prefix + "scores", types.MapType(types.StringType(), types.DoubleType())),
        ]
    )
    columns = [table["`" + name.replace("`", "``") + "`"].cast("string") for name in text_columns]
    text = functions.make_valid_utf8(functions.concat_ws(" ", *columns))
    return table.withColumn(TEXT, text).mapInArrow(label_partition, schema)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--input", help="a file or folder that Spark can read")
    source.add_argument("--table", help="a table of Spark's catalogue")
    parser.add_argument("--format", default="parquet", help="of --input: parquet, orc, json, csv and so on")
    parser.add_argument("--text", default="text", help="the columns that hold the text, with commas between")
    parser.add_argument("--model", required=True, help="a file from `taxoscope-cli export --model`")
    parser.add_argument("--output", required=True, help="a new folder for the Parquet files")
    parser.add_argument("--prefix", default="", help="goes before the names of the new columns")
    parser.add_argument("--partitions", type=int, help="spread the rows over this many tasks first")
    parser.add_argument("--program", default="taxoscope-cli", help="its path on the executors")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    spark = SparkSession.builder.appName("Taxoscope").getOrCreate()
    # Spark's defaults misread the quotes and line breaks of ordinary CSV.
    dialect = {"header": "true", "multiLine": "true", "escape": '"'} if options.format == "csv" else {}
    reader = spark.read.format(options.format).options(mode="FAILFAST", **dialect)
    table = spark.table(options.table) if options.table else reader.load(options.input)
    if options.partitions:
        table = table.repartition(options.partitions)
    label(table, options.model, options.text.split(","), options.program, options.prefix).write.parquet(
        options.output
    )


if __name__ == "__main__":
    main()
