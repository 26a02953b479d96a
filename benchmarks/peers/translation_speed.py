"""Translates the same lines with Taiyaku and its peers, and compares time, memory and BLEU.

Each engine is a process of its own, with the same beam and threads, and is timed from its launch
to its end. With --one-by-one it gets a line only when it has answered the last, and is timed once
it is warm. The lines are the first of SOURCE that hold one sentence, since only Taiyaku would cut
a longer line up. CTranslate2's copy of the model is made beforehand, and is not timed.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import psutil

ENGINES = ["ctranslate2", "ctranslate2-int8", "taiyaku", "taiyaku-int8", "transformers"]
MAX_PIECES = 300
WARM_UP_LINES = 30
SEVERAL_SENTENCES = re.compile(r"[.!?…][\"”’')]*\s+\S")

Translate = Callable[[list[str]], list[str]]


class Run(NamedTuple):
    translations: list[str]
    seconds: float
    cpu_seconds: float
    megabytes: float


def lines(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def by_transformers(given: argparse.Namespace) -> Translate:
    import torch
    from translation_models import load

    torch.set_num_threads(given.threads)
    model, tokenizer, prefix = load(given.model, given.to)
    options = {"early_stopping": True} if given.beam > 1 else {}

    def translate(sources: list[str]) -> list[str]:
        order = sorted(
            range(len(sources)), key=lambda n: len(tokenizer(sources[n]).input_ids)
        )
        found: dict[int, str] = {}
        for first in range(0, len(order), given.batch):
            batch = order[first : first + given.batch]
            ids = tokenizer(
                [prefix + sources[n] for n in batch], return_tensors="pt", padding=True
            )
            with torch.inference_mode():
                out = model.generate(
                    **ids, num_beams=given.beam, max_new_tokens=MAX_PIECES, **options
                )
            texts = tokenizer.batch_decode(
                out, skip_special_tokens=True, clean_up_tokenization_spaces=False
            )
            found.update(zip(batch, texts, strict=True))
        return [found[n] for n in range(len(sources))]

    return translate


def by_ctranslate2(given: argparse.Namespace) -> Translate:
    # CTranslate2 would import these for its converters, and take seconds longer to start.
    sys.modules.update(torch=None, transformers=None)  # type: ignore[call-overload]
    import ctranslate2
    import sentencepiece

    config = json.loads((given.model / "config.json").read_text(encoding="utf-8"))
    file, prefix = "source.spm", ""
    if config["model_type"] == "t5":
        task = config["task_specific_params"][f"translation_en_to_{given.to}"]
        file, prefix = "spiece.model", task["prefix"]
    tokenizer = sentencepiece.SentencePieceProcessor(str(given.model / file))
    translator = ctranslate2.Translator(
        str(given.work / given.serve),
        inter_threads=given.threads // given.intra_threads,
        intra_threads=given.intra_threads,
    )

    def translate(sources: list[str]) -> list[str]:
        results = translator.translate_batch(
            [[*tokenizer.encode(prefix + s, out_type=str), "</s>"] for s in sources],
            beam_size=given.beam,
            max_batch_size=given.batch,
            max_decoding_length=MAX_PIECES,
        )
        return ["".join(r.hypotheses[0]).replace("▁", " ").strip() for r in results]

    return translate


def serve(given: argparse.Namespace) -> None:
    """Is a peer's process: translates standard input."""
    engine = by_transformers if given.serve == "transformers" else by_ctranslate2
    translate = engine(given)
    sources = (line.removesuffix("\n") for line in sys.stdin)
    for batch in ([s] for s in sources) if given.one_by_one else [list(sources)]:
        print(*translate(batch), sep="\n", flush=True)
    # Python's own shutdown is no part of the work.
    os._exit(0)


def command(engine: str, given: argparse.Namespace) -> list[str]:
    int8 = engine.endswith("-int8")
    if engine.startswith("taiyaku"):
        options = f"--to {given.to} --beam {given.beam} --threads {given.threads}"
        return [
            *shlex.split(f"{given.taiyaku} translate -q --rerank none {options}"),
            *["--int8"] * int8,
            *["-m", str(given.model)],
        ]
    converted = given.work / engine
    if engine.startswith("ctranslate2") and not converted.exists():
        subprocess.run(
            [
                *[sys.executable, "-m", "ctranslate2.converters.transformers"],
                *["--model", str(given.model), "--output_dir", str(converted)],
                *["--quantization", "int8" if int8 else "float32"],
            ],
            check=True,
        )
    return [sys.executable, *sys.argv, "--work", str(given.work), "--serve", engine]


def measure(launch: list[str], source: Path, log: Path, one_by_one: bool) -> Run:
    start, cpu_start = time.perf_counter(), 0.0
    with source.open() as text, log.open("w") as errors:
        process = subprocess.Popen(
            launch,
            stdin=subprocess.PIPE if one_by_one else text,
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
        )
    output = process.stdout
    assert output

    def ask(line: str) -> str:
        print(line, file=process.stdin, flush=True)
        return output.readline()

    if process.stdin:
        for line in lines(source)[-WARM_UP_LINES:]:
            ask(line)
        cpu = psutil.Process(process.pid).cpu_times()
        start, cpu_start = time.perf_counter(), cpu.user + cpu.system
        found = [ask(line) for line in lines(source)]
        process.stdin.close()
    else:
        found = output.readlines()
    _, status, used = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(log.read_text(encoding="utf-8"))
    return Run(
        [line.removesuffix("\n") for line in found],
        time.perf_counter() - start,
        used.ru_utime + used.ru_stime - cpu_start,
        used.ru_maxrss * 1024 / 1e6,
    )


def compare(given: argparse.Namespace) -> None:
    import sacrebleu

    pairs = zip(lines(given.source), lines(given.reference), strict=True)
    chosen = [pair for pair in pairs if not SEVERAL_SENTENCES.search(pair[0])]
    sources, references = zip(*chosen[: given.lines], strict=True)
    source = given.work / "source.txt"
    source.write_text("\n".join([*sources, ""]), encoding="utf-8")
    print(f"{len(sources)} lines. Speeds and same lines are against the first engine.")
    print("| Engine | Seconds | Speed | CPU s | Speed | MB | Words | BLEU | Same |")
    first = None
    for engine in given.engines:
        log = given.work / f"{engine}.log"
        run = measure(command(engine, given), source, log, given.one_by_one)
        first = first or run
        text = "\n".join([*run.translations, ""])
        (given.work / f"{engine}.txt").write_text(text, encoding="utf-8")
        bleu = sacrebleu.corpus_bleu(run.translations, [references]).score
        both = zip(first.translations, run.translations, strict=True)
        print(
            f"| {engine} | {run.seconds:.1f} | {first.seconds / run.seconds:.2f}",
            f"| {run.cpu_seconds:.1f} | {first.cpu_seconds / run.cpu_seconds:.2f}",
            f"| {run.megabytes:.0f} | {len(text.split())} | {bleu:.2f}",
            f"| {sum(a == b for a, b in both)} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("model", type=Path, help="a Marian or T5 model's folder")
    add("source", type=Path)
    add("reference", type=Path)
    add("--engines", nargs="+", choices=ENGINES, default=["ctranslate2", "taiyaku"])
    add("--one-by-one", action="store_true")
    add("--to", default="de")
    add("--lines", type=int, default=1000)
    add("--beam", type=int, default=4)
    add("--threads", type=int, default=2)
    add("--batch", type=int, default=32, help="the sentences in a peer's batch")
    add("--intra-threads", type=int, default=1, help="CTranslate2's for one batch")
    add("--taiyaku", default="./taiyaku", help="the command that runs Taiyaku")
    add("--work", type=Path, help="a folder to keep one model's copies and output in")
    add("--serve", choices=ENGINES, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.serve:
        serve(given)
    with tempfile.TemporaryDirectory() as scratch:
        given.work = given.work or Path(scratch)
        given.work.mkdir(parents=True, exist_ok=True)
        compare(given)


if __name__ == "__main__":
    main()
