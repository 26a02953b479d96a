"""Trains the statistical engines with two builds of Taiyaku, and compares CPU time and test BLEU.

The builds take turns, and each one's least time counts. BLEU is sacreBLEU's, over the files' own
tokens. All text must be tokenised.
"""

import argparse
import os
import shlex
import subprocess
import tempfile
from pathlib import Path

import sacrebleu


def lines(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def run(taiyaku: str, *arguments: object) -> tuple[list[str], float]:
    """The output's lines, and the CPU seconds."""
    before = os.times()
    command = [*shlex.split(taiyaku), *map(str, arguments), "--tokenized", "-q"]
    done = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8")
    return done.stdout.split("\n")[:-1], sum(os.times()[2:4]) - sum(before[2:4])


def bleu(taiyaku: str, model: Path, engine: str, test: list[Path]) -> float:
    found, _ = run(taiyaku, "translate", "-m", model, "--engine", engine, test[0])
    return sacrebleu.corpus_bleu(
        found, [lines(test[1])], tokenize="none", force=True
    ).score


def compare(given: argparse.Namespace, work: Path) -> None:
    builds = [given.older, given.taiyaku]
    models = [work / "older", work / "newer"]
    options = ["--engine", "statistical", *(["--dev", *given.dev] if given.dev else [])]
    for taiyaku in builds:
        # A checkout builds itself on first use.
        subprocess.run(
            [*shlex.split(taiyaku), "--version"], check=True, capture_output=True
        )
    times: list[list[float]] = [[], []]
    for _ in range(given.runs):
        for taiyaku, model, spent in zip(builds, models, times, strict=True):
            model.unlink(missing_ok=True)
            spent.append(run(taiyaku, "train", *given.corpus, "-o", model, *options)[1])
    print("| Build | CPU seconds | Share |", *(f"BLEU, {e} |" for e in given.engines))
    for taiyaku, model, spent in zip(builds, models, times, strict=True):
        scores = [f"{bleu(taiyaku, model, e, given.test):.2f} |" for e in given.engines]
        share = min(spent) / min(times[0])
        print(f"| {taiyaku} | {min(spent):.1f} | {share:.2f} |", *scores, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("older", help="the command that runs the build to compare with")
    parser.add_argument("corpus", type=Path, nargs=2)
    parser.add_argument("--test", type=Path, nargs=2, required=True)
    parser.add_argument("--dev", type=Path, nargs=2)
    parser.add_argument("--engines", nargs="*", default=["phrase", "example"])
    parser.add_argument("--runs", type=int, default=1)
    parser.add_argument(
        "--taiyaku", default="./taiyaku", help="the command that runs Taiyaku"
    )
    with tempfile.TemporaryDirectory() as work:
        compare(parser.parse_args(), Path(work))


if __name__ == "__main__":
    main()
