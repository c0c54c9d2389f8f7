"""Records what transformers and sentence-transformers make of some awkward texts.

make_references.py FOLDER           makes a tiny random encoder of each family, and records those
make_references.py FOLDER NAME...   records the named models of the hub
"""

import json
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

import sentencepiece
import torch
import transformers
from sentence_transformers import SentenceTransformer
from sentencepiece import sentencepiece_model_pb2
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

QUERIES = Path(__file__).parents[3] / "datasets/groceries/queries.jsonl"
TEXTS = [
    "",
    " ",
    "chicken dinner for cats",
    "  Two   SPACES,\ttabs\r\nand breaks  ",
    "Crème brûlée, jalapen\u0303o, İstanbul, ΟΔΟΣ, Straße",
    "don't we'll I'M 'quoted' $4.99/lb (2-pack) a+b=c ~50%",
    "猫粮 とりにく 닭고기 ไก่ चिकन دجاج עוף курица",
    "🐈\u200d⬛ 🍗🍗 ❤\ufe0f ﬁsh ½ Ｍｉｌｋ ™",
    "zero\u200bwidth no\u00a0break soft\u00adhyphen bell\x07 nul\x00 \ufffd",
    "a [SEP] b[MASK]c <mask> d</s>e",
    "x" * 120,
    "the quick brown fox jumps over the lazy dog " * 70,
]
MARKS = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]


def queries() -> list[str]:
    return [json.loads(line)["text"] for line in QUERIES.read_text().splitlines()]


def character_map() -> bytes:
    with tempfile.NamedTemporaryFile("w") as rules:
        rules.write("FB01\t66 69\n9\t20\nA\t20\nA0\t20\n7\t\n6E 303\tF1\nFF2D\t6D\n")
        rules.flush()
        normaliser = sentencepiece.SentencePieceNormalizer(rule_tsv=rules.name)
    model = sentencepiece_model_pb2.ModelProto.FromString(normaliser.serialized_model_proto())
    return model.normalizer_spec.precompiled_charsmap


def tiny_tokenizer(family: str) -> Tokenizer:
    trainer: trainers.Trainer
    options: dict[str, Any] = {"special_tokens": MARKS, "show_progress": False}
    if family == "roberta":
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        alphabet = pre_tokenizers.ByteLevel.alphabet()
        trainer = trainers.BpeTrainer(vocab_size=360, initial_alphabet=alphabet, **options)
    elif family == "xlm-roberta":
        tokenizer = Tokenizer(models.Unigram())
        steps = [normalizers.Precompiled(character_map()), normalizers.Replace(Regex(" {2,}"), " ")]
        tokenizer.normalizer = normalizers.Sequence([*steps, normalizers.NFKC(), normalizers.Strip()])
        tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
        trainer = trainers.UnigramTrainer(vocab_size=150, unk_token="<unk>", **options)
    else:
        tokenizer = Tokenizer(models.WordPiece(unk_token="<unk>"))
        tokenizer.normalizer = normalizers.BertNormalizer(lowercase=family != "distilbert")
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        trainer = trainers.WordPieceTrainer(vocab_size=200, **options)
    tokenizer.train_from_iterator(queries(), trainer)
    tokenizer.post_processor = (
        processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
        if family in ("roberta", "mpnet")
        else processors.TemplateProcessing("<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)])
    )
    return tokenizer


def make_tiny(family: str, folder: Path) -> None:
    tokenizer = tiny_tokenizer(family)
    inner = {"hidden_dim" if family == "distilbert" else "intermediate_size": 40}
    config = transformers.AutoConfig.for_model(
        family,
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=24,
        num_hidden_layers=2,
        num_attention_heads=2 if family == "distilbert" else 3,  # The kernels don't take heads of 12.
        max_position_embeddings=52,
        pad_token_id=1,
        **inner,
    )
    torch.manual_seed(1)
    model = transformers.AutoModel.from_config(config)
    for name, weight in model.named_parameters():
        weight.data += torch.randn_like(weight) * (1 if "relative" in name else 0.15)
    model.half().save_pretrained(folder)
    wrapped = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, pad_token="<pad>", model_max_length=50
    )
    wrapped.save_pretrained(folder)
    (folder / "tokenizer.json").write_text(tokenizer.to_str())
    if family == "roberta":
        modules = [("", "Transformer"), ("1_Pooling", "Pooling")]
        entries = [{"name": t, "path": p, "type": f"sentence_transformers.models.{t}"} for p, t in modules]
        (folder / "modules.json").write_text(json.dumps(entries))
        (folder / "sentence_bert_config.json").write_text('{"max_seq_length": 40}')
        (folder / "1_Pooling").mkdir(exist_ok=True)
        (folder / "1_Pooling/config.json").write_text('{"embedding_dimension": 24, "pooling_mode": "cls"}')


def record(source: str, name: str, texts: list[str], target: Path) -> None:
    model = SentenceTransformer(source, device="cpu").float()
    ids = model.tokenizer(texts, truncation=True, max_length=model.max_seq_length)["input_ids"]
    vectors = model.encode(texts[:40], normalize_embeddings=True, batch_size=1).astype(float).round(5)
    reference = {"encoder": name, "texts": texts, "ids": ids, "vectors": vectors.tolist()}
    target.write_text(json.dumps(reference, separators=(",", ":")) + "\n")


def main(folder: Path, names: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    draw = random.Random(1)
    letters = "".join(TEXTS[:10])
    jumbles = ["".join(draw.choices(letters, k=draw.randint(1, 25))) for _ in range(2000)]
    for name in names:
        record(name, name, TEXTS + queries() + jumbles, folder / f"{name.replace('/', '--')}.json")
    for family in [] if names else ["bert", "distilbert", "mpnet", "roberta", "xlm-roberta"]:
        make_tiny(family, folder / family)
        record(str(folder / family), family, TEXTS + jumbles[:20], folder / f"{family}.json")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
