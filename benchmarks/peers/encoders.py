"""Makes random BERT and XLM-R encoders, and runs `transformers` and SimAlign as peers.

encoders.py fixtures FOLDER               the tests' tiny models, each with its record
encoders.py record MODEL RECORD [LINES]   ids of each line, and hidden states of the first few
encoders.py simalign MODEL SOURCE TARGET  SimAlign's links for tokenised text, by each method
encoders.py speed MODEL SOURCE TARGET     pairs a second, by `transformers` and by Taiyaku
"""

import argparse
import contextlib
import io
import json
import re
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import sentencepiece
import tokenizers
import torch
import transformers
from sentencepiece import sentencepiece_model_pb2
from tokenizers import models, normalizers, pre_tokenizers, processors

# Model-written. The tiny vocabularies are learned from the first lines alone.
LINES = [
    "The old bridge was closed after the storm.",
    "Die alte Brücke wurde nach dem Sturm gesperrt.",
    "She sells fresh bread to her neighbours, every morning!",
    "桥在暴风雨后关闭了。",
    "Мост закрыли после бури.",
    "橋は嵐のあとで閉鎖された。",
    "أغلق الجسر بعد العاصفة",
    "तूफ़ान के बाद पुल बंद था।",
    "สะพานถูกปิดหลังพายุ",
    "다리는 폭풍 뒤에 닫혔다.",
    "Η γέφυρα έκλεισε. הגשר נסגר",
    "  the \ufb01rst\u00a0 Bru\u0308cke\u200b,\tİs \x01clo\u00adsed \ufb01\u0301 ",
    "the 猫猫 𠮷 👩\u200d👧 $5+(a) ▁x " + "e" * 101,
    "",
]
LEARNED_LINES = 5
# A small table of characters in place of NFKC's, which takes 240 kB.
RULES = "FB01\t66 69\nA0\t20\n75 308\tFC\n200B\t\n"
RECORDED_STATES = 14
RECORDED_UNITS = 4
WARM_UP_LINES = 60
JAVA = (
    "java --add-modules jdk.incubator.vector -XX:+UseParallelGC"
    " -cp benchmarks/target/taiyaku-benchmarks.jar"
)


def word_piece(lowercase: bool) -> Any:
    text = " ".join(LINES[:LEARNED_LINES])
    text = text.lower() if lowercase else text
    letters = sorted(set(text) - {" "})
    words = sorted(
        {word[:5] for word in text.split() if word.isalpha() and len(word) > 1}
    )
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *words, "##ed", "##ing"]
    pieces += [f"##{letter}" for letter in letters]
    ids = {piece: n for n, piece in enumerate(pieces)}
    tokenizer = tokenizers.Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=lowercase)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    return tokenizer


def unigram() -> Any:
    written = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        Path("rules.tsv").write_text(RULES, encoding="utf-8")
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(LINES[:LEARNED_LINES]),
            model_writer=written,
            vocab_size=100,
            hard_vocab_limit=False,
            character_coverage=1.0,
            normalization_rule_tsv="rules.tsv",
            minloglevel=2,
        )
    proto = sentencepiece_model_pb2.ModelProto.FromString(written.getvalue())
    controls = ["<s>", "<pad>", "</s>", "<unk>"]
    pieces = [(name, 0.0) for name in controls] + [
        (p.piece, p.score) for p in proto.pieces[3:]
    ]
    tokenizer = tokenizers.Tokenizer(models.Unigram(pieces, unk_id=3))
    tokenizer.add_special_tokens(controls)
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.Precompiled(proto.normalizer_spec.precompiled_charsmap),
            normalizers.Strip(left=False, right=True),
            normalizers.Replace(tokenizers.Regex(" {2,}"), " "),
        ]
    )
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.TemplateProcessing(
        single="<s> $A </s>", special_tokens=[("<s>", 0), ("</s>", 2)]
    )
    return tokenizer


def fixtures(root: Path) -> None:
    torch.manual_seed(1)
    kinds: list[tuple[str, Any, Any, torch.dtype]] = [
        ("bert", transformers.BertModel, word_piece(False), torch.float32),
        (
            "bert-uncased",
            transformers.BertForMaskedLM,
            word_piece(True),
            torch.bfloat16,
        ),
        ("xlm-r", transformers.XLMRobertaForMaskedLM, unigram(), torch.float16),
    ]
    for name, network, tokenizer, number_type in kinds:
        config = network.config_class(
            vocab_size=tokenizer.get_vocab_size(),
            hidden_size=24,
            intermediate_size=20,
            num_attention_heads=2,
            num_hidden_layers=3,
            max_position_embeddings=64,
            initializer_range=0.1,
        )
        model = network(config)
        # Biases and gains start as 0 and 1, which would hide a reader that mixed them up.
        for tensor in (p for p in model.parameters() if p.dim() == 1):
            tensor += 0.05 * torch.randn_like(tensor)
        # As in a trained model, which piece it is matters more than where it stands.
        model.get_input_embeddings().weight *= 5
        model.to(number_type).save_pretrained(root / name)
        tokenizer.save(str(root / name / "tokenizer.json"), pretty=False)
        record(root / name, root / name / "record.json", LINES)


def load(model: Path) -> tuple[Any, Any]:
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_file=str(model / "tokenizer.json")
    )
    return tokenizer, transformers.AutoModel.from_pretrained(
        model, dtype=torch.float32
    ).eval()


def record(model: Path, file: Path, lines: list[str]) -> None:
    """Of the top layer, a few units of each piece are kept; each depends on all that is below."""
    tokenizer, network = load(model)
    records = []
    for n, line in enumerate(lines):
        ids = tokenizer(line)["input_ids"]
        entry = {"text": line, "ids": ids}
        if (
            n < RECORDED_STATES
            and len(ids) < network.config.max_position_embeddings - 1
        ):
            states = network(torch.tensor([ids])).last_hidden_state[
                0, :, :RECORDED_UNITS
            ]
            entry["states"] = [[round(x, 5) for x in row] for row in states.tolist()]
        records.append(json.dumps(entry, ensure_ascii=False, separators=(",", ":")))
    file.write_text("[\n" + ",\n".join(records) + "\n]\n", encoding="utf-8")


def simalign(model: Path, sources: list[str], targets: list[str]) -> None:
    """Prints the links of Argmax, a tab, and those of Itermax, at SimAlign's own layer 8."""
    from simalign import SentenceAligner

    aligner = SentenceAligner(model=str(model), token_type="bpe", matching_methods="ai")
    # The layers above are computed and thrown away, so the links are the same without them.
    del aligner.embed_loader.emb_model.encoder.layer[8:]
    for source, target in zip(sources, targets, strict=True):
        found = aligner.get_word_aligns(source.split(), target.split())
        methods = (found["inter"], found["itermax"])
        print("\t".join(" ".join(f"{j}-{i}" for j, i in links) for links in methods))


def speed(model: Path, files: list[Path], args: argparse.Namespace) -> None:
    """`transformers` only encodes, in batches of like length. Both are warm when timed."""
    tokenizer, network = load(model)
    tokenizer.pad_token = tokenizer.convert_ids_to_tokens(network.config.pad_token_id)

    def encode(lines: list[str]) -> None:
        lines = sorted(lines, key=lambda line: len(tokenizer(line)["input_ids"]))
        for first in range(0, len(lines), args.batch):
            batch = lines[first : first + args.batch]
            network(**tokenizer(batch, padding=True, return_tensors="pt"))

    lines = read(files[0]) + read(files[1])
    encode(lines[:WARM_UP_LINES])
    started, cpu_started = time.perf_counter(), time.process_time()
    encode(lines)
    seconds = [time.perf_counter() - started, time.process_time() - cpu_started]
    theirs = [len(lines) / 2 / each for each in seconds]
    print(f"transformers: {theirs[0]:.1f} pairs a second, {theirs[1]:.1f} a CPU second")
    report = subprocess.check_output(
        [
            *shlex.split(args.java),
            "org.taiyaku.benchmarks.encoders.CheckSpeed",
            *map(str, [model, *files, args.threads]),
        ],
        encoding="utf-8",
    )
    ours = [float(rate) for rate in re.findall(r"\d+\.\d", report)]
    print(f"{report}ratios: {ours[0] / theirs[0]:.2f}, {ours[1] / theirs[1]:.2f}")


def read(file: Path) -> list[str]:
    return file.read_bytes().decode().removesuffix("\n").split("\n")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("job", choices=["fixtures", "record", "simalign", "speed"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--batch", type=int, default=32)
    parser.add_argument("--java", default=JAVA, help="the command that starts Java")
    args = parser.parse_args()
    torch.set_grad_enabled(False)
    torch.set_num_threads(args.threads)
    if args.job == "fixtures":
        fixtures(args.folder.resolve())
    elif args.job == "record":
        record(
            args.folder, args.files[0], read(args.files[1]) if args.files[1:] else LINES
        )
    elif args.job == "simalign":
        simalign(args.folder, read(args.files[0]), read(args.files[1]))
    else:
        speed(args.folder, args.files, args)


if __name__ == "__main__":
    main()
