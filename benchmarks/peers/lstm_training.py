"""Times one direction of the LSTM, in PyTorch and in Taiyaku, to the same development perplexity.

PyTorch trains for the given epochs. Taiyaku trains for as many, and afresh for one more until it
does as well. Both read the same whole words: those seen under twice become one unknown word.
PyTorch's clock starts with its data in memory, and Taiyaku's at the launch of its JVM.
"""

import argparse
import os
import re
import shlex
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import lstm
import torch

ROOT = Path(__file__).resolve().parents[2]
JAVA = shlex.join(
    [
        "java",
        f"@{ROOT}/cli/src/dist/lib/jvm.options",
        "-XX:+UseParallelGC",
        "-XX:NewRatio=15",
        "-XX:+IgnoreUnrecognizedVMOptions",
        "-XX:+UseTransparentHugePages",
        "--add-modules=jdk.incubator.vector",
        "-cp",
        f"{ROOT}/benchmarks/target/taiyaku-benchmarks.jar",
    ]
)
UNKNOWN = 1
MOST_EXTRA_EPOCHS = 3


def sentences(file: Path) -> list[list[str]]:
    return [line.split() for line in file.read_text(encoding="utf-8").splitlines()]


def numbered(training: Path, development: Path, pairs: int) -> list[list[list[int]]]:
    """One language's training and development sentences, as ids that end in the end marker."""
    both = [sentences(training)[:pairs], sentences(development)]
    counts = Counter(word for sentence in both[0] for word in sentence)
    kept = [word for word, count in counts.most_common() if count > 1]
    ids = {word: UNKNOWN + 1 + rank for rank, word in enumerate(kept)}
    return [
        [[*(ids.get(word, UNKNOWN) for word in line), lstm.END] for line in part]
        for part in both
    ]


def cpu_seconds() -> float:
    """Of this process and its finished children."""
    return sum(os.times()[:4])


def timed(name: str, epochs: Iterator[float]) -> tuple[float, list[float]]:
    """Prints a training's row, and returns its best perplexity and its three times."""
    ends, perplexities, cpu = [time.perf_counter()], [], cpu_seconds()
    for perplexity in epochs:
        ends.append(time.perf_counter())
        perplexities.append(perplexity)
    times = [ends[-1] - ends[0], cpu_seconds() - cpu, ends[-1] - ends[-2]]
    cells = [f"{value:.2f}" for value in [min(perplexities), *times]]
    print("", name, len(perplexities), *cells, "", sep=" | ", flush=True)
    return min(perplexities), times


def by_taiyaku(
    given: argparse.Namespace, files: list[Path], epochs: int
) -> Iterator[float]:
    command = [*shlex.split(given.java), "org.taiyaku.benchmarks.ForwardTraining"]
    command += map(str, [given.threads, epochs, *files])
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for note in process.stdout or []:
            yield from map(float, re.findall(r"perplexity ([\d.]+)", note))
    if process.returncode:
        raise SystemExit(process.returncode)


def compare(given: argparse.Namespace, work: Path) -> None:
    sources = numbered(given.source, given.dev_source, given.pairs)
    targets = numbered(given.target, given.dev_target, given.pairs)
    training, development = (
        list(zip(*sides, strict=True)) for sides in zip(sources, targets, strict=True)
    )
    files: list[Path] = []
    for part in (sources[0], targets[0], sources[1], targets[1]):
        files.append(work / str(len(files)))
        files[-1].write_text(
            "".join(" ".join(map(str, ids[:-1])) + "\n" for ids in part)
        )

    print(
        " | | Epochs | Perplexity | Seconds | CPU seconds | The last epoch's seconds |"
    )
    torch.set_num_threads(given.threads)
    goal, theirs = timed("PyTorch", lstm.train(training, development, given.epochs))
    for epochs in range(given.epochs, given.epochs + MOST_EXTRA_EPOCHS + 1):
        reached, ours = timed("Taiyaku", by_taiyaku(given, files, epochs))
        if reached <= goal:
            ratios = [f"{a / b:.2f}" for a, b in zip(theirs, ours, strict=True)]
            print("", "Ratio", "", "", *ratios, "", sep=" | ")
            return
    raise SystemExit("Taiyaku did not reach PyTorch's perplexity")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("source", "target", "dev_source", "dev_target"):
        parser.add_argument(name, type=Path, help="tokenised text")
    parser.add_argument(
        "--pairs", type=int, default=50_000, help="the most to train on"
    )
    parser.add_argument("--epochs", type=int, default=8)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--java", default=JAVA, help="the JVM, with its class path")
    with tempfile.TemporaryDirectory() as work:
        compare(parser.parse_args(), Path(work))


if __name__ == "__main__":
    main()
