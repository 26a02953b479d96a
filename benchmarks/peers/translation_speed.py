"""Translates the same lines with Taiyaku, `transformers` and CTranslate2, and compares them.

Each runs as a process of its own, in float32, with the same beam and threads. The lines are the
first of SOURCE that hold one sentence, since only Taiyaku would cut a longer line up.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BATCH = 32
MAX_PIECES = 300
SEVERAL_SENTENCES = re.compile(r"[.!?…][\"”’')]*\s+\S")


def lines(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def by_transformers(given: argparse.Namespace, sources: list[str]) -> list[str]:
    import torch
    from translation_models import load

    torch.set_num_threads(given.threads)
    model, tokenizer, prefix = load(given.model, given.to)
    order = sorted(
        range(len(sources)), key=lambda n: len(tokenizer(sources[n]).input_ids)
    )
    found: dict[int, str] = {}
    report_start()
    for first in range(0, len(order), BATCH):
        batch = order[first : first + BATCH]
        ids = tokenizer(
            [prefix + sources[n] for n in batch], return_tensors="pt", padding=True
        )
        options = {"early_stopping": True} if given.beam > 1 else {}
        with torch.inference_mode():
            out = model.generate(
                **ids, num_beams=given.beam, max_new_tokens=MAX_PIECES, **options
            )
        texts = tokenizer.batch_decode(
            out, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        found.update(zip(batch, texts, strict=True))
    return [found[n] for n in range(len(sources))]


def by_ctranslate2(given: argparse.Namespace, sources: list[str]) -> list[str]:
    import ctranslate2
    from translation_models import load

    _, tokenizer, prefix = load(given.model, given.to)
    converted = ctranslate2.converters.TransformersConverter(str(given.model)).convert(
        str(given.work / "converted"), force=True
    )
    translator = ctranslate2.Translator(
        converted, compute_type="float32", inter_threads=given.threads, intra_threads=1
    )
    report_start()
    pieces = [
        tokenizer.convert_ids_to_tokens(tokenizer(prefix + line).input_ids)
        for line in sources
    ]
    results = translator.translate_batch(
        pieces,
        beam_size=given.beam,
        max_batch_size=BATCH,
        max_decoding_length=MAX_PIECES,
    )
    ids = [tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results]
    return list(
        tokenizer.batch_decode(
            ids, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
    )


PEERS = {"transformers": by_transformers, "ctranslate2": by_ctranslate2}


def report_start() -> None:
    """A peer's clocks start when its model is loaded. Taiyaku's start at its launch."""
    print(time.time(), time.process_time(), flush=True)


def run(command: list[str], is_peer: bool) -> tuple[list[str], float, float]:
    """The output's lines, the seconds, and the CPU seconds."""
    start, before = time.time(), os.times()
    output = subprocess.run(
        command, check=True, stdout=subprocess.PIPE, encoding="utf-8"
    ).stdout
    end, after = time.time(), os.times()
    cpu = (
        after.children_user
        + after.children_system
        - before.children_user
        - before.children_system
    )
    found = output.removesuffix("\n").split("\n")
    if is_peer:
        start, spent = map(float, found.pop(0).split())
        cpu -= spent
    return found, end - start, cpu


def compare(given: argparse.Namespace) -> None:
    import sacrebleu

    pairs = zip(lines(given.source), lines(given.reference), strict=True)
    chosen = [pair for pair in pairs if not SEVERAL_SENTENCES.search(pair[0])][
        : given.lines
    ]
    source = given.work / "source.txt"
    source.write_text("".join(f"{pair[0]}\n" for pair in chosen), encoding="utf-8")
    options = [
        "--to",
        given.to,
        "--beam",
        str(given.beam),
        "--threads",
        str(given.threads),
    ]
    ours: list[str] = []
    print(
        f"{len(chosen)} lines\n| Engine | Seconds | CPU seconds | BLEU | Lines as Taiyaku's |"
    )
    for name in ["taiyaku", *given.peers]:
        if name in PEERS:
            files = [
                str(given.model),
                str(source),
                str(source),
                "--work",
                str(given.work),
            ]
            command = [sys.executable, __file__, *files, "--only", name]
        else:
            command = [
                *shlex.split(given.taiyaku),
                "translate",
                "-q",
                "--rerank",
                "none",
            ]
            command += ["-m", str(given.model), str(source)]
        found, seconds, cpu = run(command + options, name in PEERS)
        (given.work / f"{name}.txt").write_text(
            "\n".join([*found, ""]), encoding="utf-8"
        )
        ours = ours or found
        bleu = sacrebleu.corpus_bleu(found, [[pair[1] for pair in chosen]]).score
        same = sum(a == b for a, b in zip(ours, found, strict=True))
        print(
            f"| {name} | {seconds:.1f} | {cpu:.1f} | {bleu:.2f} | {same} |", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a Marian or T5 model's folder")
    parser.add_argument("source", type=Path)
    parser.add_argument("reference", type=Path)
    parser.add_argument("--to", default="de")
    parser.add_argument("--lines", type=int, default=1000)
    parser.add_argument("--beam", type=int, default=4)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    parser.add_argument(
        "--taiyaku", default="./taiyaku", help="the command that runs Taiyaku"
    )
    parser.add_argument(
        "--work", type=Path, help="a folder to keep the translations in"
    )
    parser.add_argument("--only", choices=PEERS, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.only:
        print(*PEERS[given.only](given, lines(given.source)), sep="\n", flush=True)
        # Python's own shutdown is no part of the work.
        os._exit(0)
    with tempfile.TemporaryDirectory() as scratch:
        given.work = given.work or Path(scratch)
        given.work.mkdir(parents=True, exist_ok=True)
        compare(given)


if __name__ == "__main__":
    main()
