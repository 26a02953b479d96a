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
from pathlib import Path

import lstm
import torch

ROOT = Path(__file__).resolve().parents[2]
JAVA = shlex.join(
    [
        "java",
        f"@{ROOT}/cli/src/dist/lib/jvm.options",
        "-XX:+UseParallelGC",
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


def clocks() -> tuple[float, float]:
    """The seconds, and the CPU seconds of this process and its children."""
    return time.perf_counter(), sum(os.times()[:4])


def report(
    name: str, epochs: int, best: float, start: tuple[float, float]
) -> list[float]:
    spent = [after - before for before, after in zip(start, clocks(), strict=True)]
    print(
        f"| {name} | {epochs} | {best:.2f} | {spent[0]:.1f} | {spent[1]:.1f} |",
        flush=True,
    )
    return spent


def by_taiyaku(given: argparse.Namespace, files: list[Path], epochs: int) -> float:
    command = [*shlex.split(given.java), "org.taiyaku.benchmarks.ForwardTraining"]
    command += map(str, [given.threads, epochs, *files])
    notes = subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True
    ).stdout
    return min(map(float, re.findall(r"perplexity ([\d.]+)", notes)))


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

    print("| | Epochs | Development perplexity | Seconds | CPU seconds |")
    torch.set_num_threads(given.threads)
    start = clocks()
    goal = min(lstm.train(training, development, given.epochs))
    theirs = report("PyTorch", given.epochs, goal, start)
    for epochs in range(given.epochs, given.epochs + MOST_EXTRA_EPOCHS + 1):
        start = clocks()
        reached = by_taiyaku(given, files, epochs)
        ours = report("Taiyaku", epochs, reached, start)
        if reached <= goal:
            print(
                f"| Ratio | | | {theirs[0] / ours[0]:.2f} | {theirs[1] / ours[1]:.2f} |"
            )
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
