"""How often a shift is found: python benchmarks/shifts.py --xquad FILE [--code ROOT CITATIONS]

Each trial draws citations whose right position is known, moves them all by -1, 0 or +1, and runs
the whole evaluation with the default judge. A hit names the right offset and no other. A false
alarm is any shift reported for citations that were left alone, or were scattered at random.
"""

import argparse
import json
import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from proofaudit.citations.answers.answer import Answer, Source
from proofaudit.citations.answers.evaluation import evaluate_answers
from proofaudit.citations.text.sentences import sentence_bounds
from proofaudit.readers.io.text import split_lines

_PATH_AND_LINE = re.compile(r"[\w./-]*:\d+(?:[-–,]\d+)*")


@dataclass(frozen=True)
class Known:
    claim: str
    sources: tuple[Source, ...]
    position: int
    by_line: bool = False

    def cited(self, row: int, offset: int) -> Answer:
        where = f"{self.sources[0].id}:" if self.by_line else ""
        # Without punctuation the text stays one claim, so a trial has just so many citations.
        claim = " ".join(re.findall(r"\w+", self.claim))
        claim = re.sub(r" (?:and|but) ", " ", claim)
        return Answer(str(row), f"{claim} [{where}{max(0, self.position + offset)}]", self.sources)


def xquad(path: Path) -> tuple[list[Known], list[Known]]:
    """A question and its answer are the claim; an article's paragraphs or sentences the sources."""
    by_paragraph, by_sentence = [], []
    for article in json.loads(path.read_bytes())["data"]:
        texts = [paragraph["context"] for paragraph in article["paragraphs"]]
        paragraphs = tuple(map(Source, texts))
        sentences = tuple(Source(text[a:b]) for text in texts for a, b in sentence_bounds(text))
        before = 0
        for position, paragraph in enumerate(article["paragraphs"], 1):
            bounds = sentence_bounds(paragraph["context"])
            for question in paragraph["qas"]:
                answer = question["answers"][0]
                claim = f"{question['question']} {answer['text']}"
                within = sum(start <= answer["answer_start"] for start, _ in bounds)
                by_paragraph.append(Known(claim, paragraphs, position))
                by_sentence.append(Known(claim, sentences, before + within))
            before += len(bounds)
    return by_paragraph, by_sentence


def code_lines(root: Path, citations: Path) -> Iterator[Known]:
    """Real citations of one line, at the place where git says that line is now."""
    files: dict[str, str] = {}
    for row in map(json.loads, citations.read_bytes().splitlines()):
        first, last = row.get("new_range") or row["range"]
        if row["label"] == "content_changed" or first != last:
            continue
        for name in (row["citing_file"], row["resolved"]):
            if name not in files:
                files[name] = (root / name).read_text(encoding="utf-8")
        claim = _words_around(split_lines(files[row["citing_file"]]), row["line"], row["text"])
        yield Known(claim, (Source(files[row["resolved"]], row["resolved"]),), first, by_line=True)


def _words_around(lines: list[str], line: int, citation: str, reach: int = 12) -> str:
    at = max(0, lines[line - 1].find(citation))
    before = " ".join([*lines[max(0, line - 2) : line - 1], lines[line - 1][:at]])
    after = " ".join([lines[line - 1][at:], *lines[line : line + 1]])
    words = _PATH_AND_LINE.sub(" ", before).split()[-reach:]
    return " ".join(words + _PATH_AND_LINE.sub(" ", after).split()[:reach])


def measure(name: str, known: list[Known], size: int, trials: int, seed: int) -> None:
    chance = random.Random(seed)

    def offsets_found(move: Callable[[], int]) -> set[int]:
        rows = [case.cited(row, move()) for row, case in enumerate(chance.sample(known, size))]
        return {shift.offset for shift in evaluate_answers(rows).shifts}

    def found(by: int) -> float:
        return sum(offsets_found(lambda: by) == {-by} for _ in range(trials)) / trials

    def alarms(move: Callable[[], int]) -> float:
        return sum(bool(offsets_found(move)) for _ in range(trials)) / trials

    scattered = alarms(lambda: chance.randint(-3, 3))
    rates = (found(1), found(-1), alarms(lambda: 0), scattered)
    print(f"| {name} | {len(known)} | {' | '.join(f'{rate:.1%}' for rate in rates)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--xquad", type=Path)
    parser.add_argument("--code", type=Path, nargs=2, metavar=("ROOT", "CITATIONS"))
    parser.add_argument("--size", type=int, default=10, help="citations in a trial")
    parser.add_argument("--trials", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    pools = {}
    if options.xquad:
        pools["XQuAD paragraphs"], pools["XQuAD sentences"] = xquad(options.xquad)
    if options.code:
        pools["Lines of code"] = list(code_lines(*options.code))
    print("| Cited | Pool | Found, +1 | Found, -1 | Alarms, unmoved | Alarms, scattered |")
    print("|---|---|---|---|---|---|")
    for name, known in pools.items():
        measure(name, known, options.size, options.trials, options.seed)


if __name__ == "__main__":
    main()
