"""Makes random Marian and T5 models, and records what `transformers` does with a model.

translation_models.py fixtures FOLDER                 the tests' tiny models, each with its record
translation_models.py real-size FOLDER SOURCE TARGET  random weights of OPUS-MT en-de's size, and one length
translation_models.py record MODEL SOURCE TARGET RECORD [--to de] [--greedy N]
"""

import argparse
import contextlib
import io
import json
import math
import re
import tempfile
from pathlib import Path
from typing import Any

import sentencepiece
import torch
import transformers

# Model-written. The last lines try the tokeniser: spaces, ligatures, unknown characters.
PAIRS = [
    ("The cat sleeps on the warm stove.", "Die Katze schläft auf dem warmen Ofen."),
    ("Open the window, please!", "Bitte öffne das Fenster!"),
    ("We walk to the station in 12 minutes.", "Wir gehen in 12 Minuten zum Bahnhof."),
    ("File X1 (of X2) is missing: %s", "Datei X1 (von X2) fehlt: %s"),
    ("Is it 3, 4, 5, 6, 7, 8, 9 or 0?", "Ist es 3, 4, 5, 6, 7, 8, 9 oder 0?"),
    ("  the ﬁrst\u00a0 cat  ", "die  erste Katze "),
    ("the 猫猫 cat is in Köln, we walk", "die Katze 猫 ist in Köln"),
]
TRAINED_PAIRS = 5
# About the length of a sentence of news.
FIXED_PIECES = 28
# A small table of characters in place of NFKC's, which takes 240 kB.
RULES = "FB01\t66 69\nA0\t20\n"


def train_pieces(lines: list[str], size: int, file: Path, **options: Any) -> list[str]:
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(lines),
        model_writer=model,
        vocab_size=size,
        hard_vocab_limit=False,
        num_threads=1,
        minloglevel=2,
        **options,
    )
    file.write_bytes(model.getvalue())
    pieces = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [pieces.id_to_piece(n) for n in range(3, len(pieces))]


def write_vocabulary(file: Path, pieces: list[str]) -> int:
    """As in OPUS-MT, the ids are not SentencePiece's, and the padding comes last."""
    ordered = ["</s>", "<unk>", *sorted(set(pieces)), "<pad>"]
    text = json.dumps({piece: n for n, piece in enumerate(ordered)}, ensure_ascii=False)
    file.write_text(text, encoding="utf-8")
    return len(ordered)


def marian(sizes: dict[str, int], pieces: int, **settings: Any) -> Any:
    both = {
        f"{side}_{k}": v for side in ("encoder", "decoder") for k, v in sizes.items()
    }
    config = transformers.MarianConfig(
        vocab_size=pieces,
        max_position_embeddings=512,
        scale_embedding=True,
        pad_token_id=pieces - 1,
        decoder_start_token_id=pieces - 1,
        eos_token_id=0,
        forced_eos_token_id=None,
        **both,
        **settings,
    )
    model = transformers.MarianMTModel(config).eval()
    # Biases and gains start as 0 and 1, which would hide a reader that mixed them up.
    for tensor in [
        model.final_logits_bias,
        *(p for p in model.parameters() if p.dim() == 1),
    ]:
        tensor += 0.1 * torch.randn_like(tensor)
    return model


def describe(folder: Path, **settings: Any) -> None:
    (folder / "tokenizer_config.json").write_text(
        json.dumps(settings), encoding="utf-8"
    )


def fixtures(root: Path) -> None:
    english, german = (list(side) for side in zip(*PAIRS[:TRAINED_PAIRS], strict=True))
    for name in ("marian", "marian-zip", "marian-older", "t5"):
        (root / name).mkdir(parents=True, exist_ok=True)
    # A SentencePiece file records the path of its rules, so that is kept short.
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        Path("rules.tsv").write_text(RULES, encoding="utf-8")
        options = {"normalization_rule_tsv": "rules.tsv", "character_coverage": 1.0}
        for name in ("marian", "marian-zip", "marian-older"):
            source = train_pieces(english, 70, root / name / "source.spm", **options)
            target = train_pieces(german, 70, root / name / "target.spm", **options)
        controls = {"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1}
        t5_pieces = train_pieces(
            english + german, 90, root / "t5/spiece.model", **options, **controls
        )

    tiny = {"layers": 2, "attention_heads": 2, "ffn_dim": 12}
    small: dict[str, Any] = {"d_model": 8, "init_std": 0.5}

    folder = root / "marian"
    size = write_vocabulary(folder / "vocab.json", source + target)
    marian(tiny, size, activation_function="swish", **small).save_pretrained(folder)
    describe(folder, source_lang="en", target_lang="de")

    # Half precision, and a token for each target language.
    folder = root / "marian-zip"
    size = write_vocabulary(
        folder / "vocab.json", [*source, *target, ">>deu<<", ">>cmn_Hans<<"]
    )
    model = marian(tiny, size, activation_function="relu", **small).half()
    model.save_pretrained(folder, safe_serialization=False)
    describe(folder, source_lang="en", target_lang="mul")

    # The layout from before PyTorch 1.6, and a vocabulary for each side.
    folder = root / "marian-older"
    size = write_vocabulary(folder / "vocab.json", source + target)
    spare = [f"#{n}" for n in range(size - 3 - len(target))]
    write_vocabulary(folder / "target_vocab.json", target + spare)
    model = marian(tiny, size, share_encoder_decoder_embeddings=False, **small)
    model.model.decoder.embed_tokens.weight.normal_(std=0.5)
    model.config.save_pretrained(folder)
    weights = model.state_dict()
    for side in ("encoder", "decoder"):
        del weights[f"model.{side}.embed_positions.weight"]
    torch.save(
        weights, folder / "pytorch_model.bin", _use_new_zipfile_serialization=False
    )
    describe(folder, source_lang="en", target_lang="de", separate_vocabs=True)

    config = transformers.T5Config(
        vocab_size=len(t5_pieces) + 5,
        d_model=8,
        d_kv=3,
        d_ff=12,
        num_layers=2,
        num_heads=2,
        relative_attention_num_buckets=8,
        relative_attention_max_distance=16,
        decoder_start_token_id=0,
        task_specific_params={
            "translation_en_to_de": {"prefix": "in Deutsch: "},
            "translation_en_to_fr": {"prefix": "in French: "},
        },
    )
    model = transformers.T5ForConditionalGeneration(config)
    for tensor in model.parameters():
        tensor += 0.5 * torch.randn_like(tensor)
    model.save_pretrained(root / "t5")

    for folder in root.iterdir():
        (folder / "generation_config.json").unlink(missing_ok=True)
        record(folder, PAIRS, folder / "record.jsonl", "de", 12)


def real_size(folder: Path, source: list[str], target: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pieces = train_pieces(source, 8000, folder / "source.spm")
    pieces += train_pieces(target, 8000, folder / "target.spm")
    pieces += [f"▁spare{n}" for n in range(58101 - 3 - len(set(pieces)))]
    size = write_vocabulary(folder / "vocab.json", pieces)
    sizes = {"layers": 6, "attention_heads": 8, "ffn_dim": 2048}
    model = marian(sizes, size, d_model=512, activation_function="swish", init_std=0.03)
    fix_length(model)
    model.get_input_embeddings().weight[model.config.pad_token_id] = 0
    model.save_pretrained(folder)
    describe(folder, source_lang="en", target_lang="de")


def fix_length(model: Any) -> None:
    """Makes every translation end after FIXED_PIECES, so that all engines do the same work.

    Two units are kept for the position: the sine and cosine that cross just before the end.
    No layer reads or writes them, and the end marker's logit is a large multiple of their gap.
    """
    width = model.config.d_model
    sine = min(
        range(width // 2),
        key=lambda u: abs(math.pi / 4 * 10000 ** (2 * u / width) - FIXED_PIECES + 0.5),
    )
    units = [sine, sine + width // 2]
    for name, tensor in model.named_parameters():
        if "layer_norm.weight" in name:
            tensor[units] = 1
        elif re.search("layer_norm|out_proj|fc2", name):
            tensor[units] = 0
        elif tensor.dim() == 2 and "positions" not in name:
            tensor[:, units] = 0
    end = model.get_input_embeddings().weight[model.config.eos_token_id]
    end[units] = torch.tensor([1e4, -1e4])


def load(folder: Path, language: str) -> tuple[Any, Any, str]:
    """The model, its tokeniser, and the text that asks it for a language."""
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(
        folder, dtype=torch.float32
    ).eval()
    if model.config.model_type == "t5":
        prefix = model.config.task_specific_params[f"translation_en_to_{language}"][
            "prefix"
        ]
        return (
            model,
            transformers.T5Tokenizer.from_pretrained(folder, extra_ids=0),
            prefix,
        )
    tokenizer = transformers.MarianTokenizer.from_pretrained(folder)
    codes = [
        code
        for code in tokenizer.supported_language_codes
        if code.startswith(f">>{language}")
    ]
    return model, tokenizer, f"{codes[0]} " if codes else ""


def record(
    folder: Path, pairs: list[tuple[str, str]], file: Path, language: str, steps: int
) -> None:
    """For each pair: both sides' ids, the target's log-probabilities, and some greedy steps."""
    model, tokenizer, prefix = load(folder, language)
    start, padding = model.config.decoder_start_token_id, model.config.pad_token_id
    with file.open("w", encoding="utf-8") as out:
        for source, target in pairs:
            source_ids = tokenizer(prefix + source).input_ids
            target_ids = tokenizer(text_target=target).input_ids
            given = torch.tensor([source_ids])
            logits = model(
                input_ids=given,
                decoder_input_ids=torch.tensor([[start, *target_ids[:-1]]]),
            ).logits[0]
            forced = logits.double().log_softmax(-1)[range(len(target_ids)), target_ids]
            greedy = model.generate(
                given,
                attention_mask=torch.ones_like(given),
                num_beams=1,
                min_new_tokens=1,
                max_new_tokens=steps,
                suppress_tokens=[padding],
            )[0, 1:]
            line = {
                "language": language,
                "source": source,
                "target": target,
                "sourceIds": source_ids,
                "targetIds": target_ids,
                "logProbabilities": [round(x, 6) for x in forced.tolist()],
                "greedyIds": greedy.tolist(),
            }
            print(json.dumps(line, ensure_ascii=False), file=out)


def lines(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("task", choices=["fixtures", "real-size", "record"])
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--to", default="de")
    parser.add_argument(
        "--greedy", type=int, default=20, help="the most greedy steps to record"
    )
    given = parser.parse_args()
    torch.manual_seed(1)
    torch.set_grad_enabled(False)
    folder, *files = given.paths
    if given.task == "fixtures":
        fixtures(folder.resolve())
    elif given.task == "real-size":
        real_size(folder, lines(files[0]), lines(files[1]))
    else:
        pairs = list(zip(lines(files[0]), lines(files[1]), strict=True))
        record(folder, pairs, files[2], given.to, given.greedy)


if __name__ == "__main__":
    main()
