"""A judge's errors on labelled claims: python benchmarks/judges.py FILE --split test

A row has `id`, `split`, `claim`, `span` and `label` (1 if the span fully supports the claim). Each
is an answer that cites its span, and goes through the whole of `cite eval`. It fails if any part
of the claim does, and is confirmed if all parts are. What stands before the first hyphen of an id
names the question.
"""

import argparse
import json
import random
import time
from collections import Counter, defaultdict
from pathlib import Path

from proofaudit.citations import Answer, Judge, Source, Support, evaluate_answers, make_judge
from proofaudit.citations.judges.choice import JUDGE_NAMES
from proofaudit.citations.runs.noise import interval


def outcomes(rows: list[dict], spans: list[list[str]], judge: Judge) -> list[str]:
    answers = [
        Answer(row["id"], f"{row['claim']} [1]", tuple(map(Source, texts)))
        for row, texts in zip(rows, spans, strict=True)
    ]
    result = evaluate_answers(answers, judge)
    supports = defaultdict(set)
    for checked in result.citations:
        supports[checked.section].add(checked.support)
    confirmed = {id: "confirmed" for id, found in supports.items() if found == {Support.SUPPORTED}}
    failed = {failure.section: "failed" for failure in result.failed_citations}
    return [failed.get(row["id"]) or confirmed.get(row["id"], "unjudged") for row in rows]


def share(count: int, total: int) -> str:
    low, high = interval(count / total, total) if total else (0, 1)
    return f"{count / (total or 1):.1%} ({count} of {total}; {low:.0%} to {high:.0%})"


def report(name: str, found: list[str]) -> None:
    counts = Counter(found)
    kinds = ("confirmed", "unjudged", "failed")
    print(f"  {name:28}", "; ".join(f"{kind} {share(counts[kind], len(found))}" for kind in kinds))


def question(row: dict) -> str:
    return row["id"].partition("-")[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--judge", choices=JUDGE_NAMES, default="overlap")
    parser.add_argument("--strict", action="store_true")
    parser.add_argument("--others", action="store_true", help="also with other rows' passages")
    parser.add_argument("--model")
    parser.add_argument("--url")
    parser.add_argument("--cache", type=Path, help="a folder that keeps a model's scores")
    given = parser.parse_args()
    rows = [json.loads(line) for line in given.data.read_bytes().splitlines()]
    rows = [row for row in rows if row["split"] == given.split]
    judge = make_judge(
        given.judge, model=given.model, url=given.url, cache_dir=given.cache, strict=given.strict
    )
    start = time.process_time()
    found = outcomes(rows, [[row["span"]] for row in rows], judge)
    print(
        f"{judge.name}, {len(rows)} rows of {given.split}: {time.process_time() - start:.1f} CPU s"
    )
    for name, label in (("supported", 1), ("not fully supported", 0)):
        report(name, [x for row, x in zip(rows, found, strict=True) if row["label"] == label])
    labels = [row["label"] for row, x in zip(rows, found, strict=True) if x == "confirmed"]
    print(f"  {'right, of those confirmed':28} {share(sum(labels), len(labels))}")
    if given.others:
        chance = random.Random(0)
        true = [row for row in rows if row["label"]]
        strangers = [chance.choice([x for x in rows if question(x) != question(r)]) for r in true]
        report(
            "another question's passage", outcomes(true, [[x["span"]] for x in strangers], judge)
        )
        fellows = [[x["span"] for x in (r, *rows) if question(x) == question(r)] for r in true]
        spans = [list(dict.fromkeys(texts)) for texts in fellows]
        report("beside its question's others", outcomes(true, spans, judge))


if __name__ == "__main__":
    main()
