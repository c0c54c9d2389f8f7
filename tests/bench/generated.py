"""Generated trees, texts and projects, with skewed node sizes."""

import itertools
import random
import string
from collections.abc import Iterator
from pathlib import Path

from harness import CLI, timed, write_jsonl

LEVELS = 30
LONG_TEXT_WORDS = 100_000


def labelled_texts(paths: list[str], count: int) -> Iterator[tuple[str, str]]:
    """A text has some words of its path, one that is typical of its node, and fillers from a long tail."""
    chance = random.Random(1)
    fillers = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9))) for _ in range(50_000)]
    filler_weights = list(itertools.accumulate(1 / rank for rank in range(1, len(fillers) + 1)))
    leaves = sorted(set(paths) - {path.rpartition(" > ")[0] for path in paths})
    chance.shuffle(leaves)
    typical = {leaf: chance.sample(fillers, 5) for leaf in leaves}
    for leaf in chance.choices(leaves, [rank**-0.7 for rank in range(1, len(leaves) + 1)], k=count):
        names = leaf.split(" > ")
        words = [word for word in names[-1].split() if chance.random() < 0.7]
        words += [chance.choice(chance.choice(names).split()), chance.choice(typical[leaf])]
        words += chance.choices(fillers, cum_weights=filler_weights, k=chance.randint(1, 3))
        chance.shuffle(words)
        yield " ".join(words), leaf


def tree_paths(count: int) -> list[str]:
    """A twentieth of the nodes are siblings, one path is 30 levels deep, and the rest fan out by ten."""
    chance = random.Random(1)
    syllables = [consonant + vowel for consonant in "bcdfghklmnprstvz" for vowel in "aeiou"]
    words = ["".join(chance.choices(syllables, k=chance.randint(2, 4))).title() for _ in range(count)]
    paths: list[str] = []
    known: set[str] = set()

    def add(parent: str, children: int) -> None:
        wanted = min(len(paths) + children, count)
        while len(paths) < wanted:
            name = f"{words[int(count ** chance.random()) - 1]} {chance.choice(words)}"
            path = f"{parent} > {name}" if parent else name
            if path not in known:
                known.add(path)
                paths.append(path)

    add("", 12)
    for _ in range(LEVELS - 1):
        add(paths[-1], 1)
    deepest = len(paths) - 1
    add(paths[0], count // 20)
    for parent in itertools.chain(range(1, 12), range(deepest + 1 + count // 20, count)):
        add(paths[parent], 10)
    return paths


def write_paths(file: Path, paths: list[str]) -> Path:
    file.write_text("\n".join(paths) + "\n", encoding="utf-8")
    return file


def documents(paths: list[str], count: int) -> Iterator[dict[str, object]]:
    """With skewed traffic. Every other one is labelled. The one with the id `long` is very long."""
    chance = random.Random(2)
    words: list[str] = []
    for row, (text, leaf) in enumerate(labelled_texts(paths, count - 1)):
        words += text.split()[: LONG_TEXT_WORDS - len(words)]
        weight = int(1000 ** (chance.random() ** 3))
        yield {"id": str(row), "text": text, "labels": None if row % 2 else [leaf], "weight": weight}
    long_text = " ".join(itertools.islice(itertools.cycle(words), LONG_TEXT_WORDS))
    deepest = max(paths, key=lambda path: path.count(" > "))
    yield {"id": "long", "text": long_text, "labels": [deepest], "weight": 1}


def trained_project(folder: Path, texts: int, nodes: int) -> Path:
    """Makes it, with its corpus and taxonomy beside it, unless the folder has it from an earlier call."""
    project = folder / f"{texts}x{nodes}.taxo"
    if not project.exists():
        folder.mkdir(parents=True, exist_ok=True)
        paths = tree_paths(nodes)
        taxonomy = write_paths(project.with_suffix(".txt"), paths)
        corpus = write_jsonl(project.with_suffix(".jsonl"), documents(paths, texts))
        draft = folder / f"{project.stem}-unfinished.taxo"
        timed(CLI, "import", draft, "--taxonomy", taxonomy, "--corpus", corpus, "--weight", "weight")
        timed(CLI, "train", draft)
        draft.rename(project)
    return project
