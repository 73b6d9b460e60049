"""Balanced accuracy of a judge on WiCE: python benchmarks/judges.py SUPPORT.jsonl --split test

A row has `id`, `split`, `claim`, `span` and `label` (1 if the span fully supports the claim).
"""

import argparse
import json
import math
import time
from collections import defaultdict
from pathlib import Path

from proofaudit.citations.answers.answer import Answer, Source
from proofaudit.citations.answers.evaluation import evaluate_answers
from proofaudit.citations.judges.choice import JUDGE_NAMES, make_judge
from proofaudit.citations.judges.judge import Judge, Pair
from proofaudit.citations.result import Support


def as_pairs(rows: list[dict], judge: Judge) -> list[bool]:
    verdicts = judge.judge([Pair(row["claim"], row["span"]) for row in rows])
    return [verdict.confirms() for verdict in verdicts]


def as_answers(rows: list[dict], judge: Judge) -> list[bool]:
    """As `proof cite eval` sees them: split into atomic claims, which must all be supported."""
    answers = [Answer(row["id"], f"{row['claim']} [1]", (Source(row["span"]),)) for row in rows]
    supports = defaultdict(set)
    for checked in evaluate_answers(answers, judge).citations:
        supports[checked.section].add(checked.support)
    return [supports[row["id"]] == {Support.SUPPORTED} for row in rows]


def summary(rows: list[dict], accepted: list[bool]) -> str:
    right = defaultdict(list)
    for row, verdict in zip(rows, accepted, strict=True):
        right[row["label"]].append(verdict == bool(row["label"]))
    recall = {label: sum(hits) / len(hits) for label, hits in right.items()}
    error = math.sqrt(sum(r * (1 - r) / len(right[label]) for label, r in recall.items())) / 2
    return (
        f"balanced accuracy {(recall[0] + recall[1]) / 2:.1%} ± {1.96 * error:.1%}; "
        f"accepts {recall[1]:.0%} of supported, rejects {recall[0]:.0%} of the rest"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--judge", choices=JUDGE_NAMES, default="overlap")
    parser.add_argument("--model")
    parser.add_argument("--url")
    parser.add_argument("--cache", type=Path, help="a folder that keeps a model's scores")
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.data.read_bytes().splitlines()]
    rows = [row for row in rows if row["split"] == options.split]
    judge = make_judge(options.judge, model=options.model, url=options.url, cache_dir=options.cache)
    print(f"{judge.name} on {len(rows)} rows of {options.split}")
    for name, decide in (("whole claims", as_pairs), ("cite eval", as_answers)):
        start = time.process_time()
        line = summary(rows, decide(rows, judge))
        print(f"  {name:13}{line}; {time.process_time() - start:.1f} CPU s")


if __name__ == "__main__":
    main()
