import json
import random

import pytest

from proofaudit.citations import Answer, EvalResult, Rates, Source, evaluate_answers
from proofaudit.citations.runs.trend import find_trend

SPAN = "Cats, dogs, owls and bees *live* here.\n\n## 2. Not an item\n- [x] It holds"
CLAIMS = {True: "Cats, dogs, foxes and toads_ [1].", False: "Cats, moles, foxes and toads [1]."}


def fill_markdown(text, count):
    head, *items = text.split("\n- [ ] It holds\n- [ ] It does not")
    for before, after in zip([head, *items], items[:count], strict=False):
        boxes = ("x", " ") if "toads\\_" in before else (" ", "X")
        head += "\n- [{}] It holds\n- [{}] It does not".format(*boxes) + after
    return head


def fill_json(text, count):
    sheet = json.loads(text)
    for item in sheet["items"][:count]:
        item["holds"] = "dogs" in item["claim_text"]
    return json.dumps(sheet, indent=1)


def write_answers(tree):
    rows = [{"id": n, "answer": CLAIMS[n % 2 == 0], "sources": [SPAN]} for n in range(24)]
    tree.write("a.jsonl", "\n".join(map(json.dumps, rows)))


# Verifies: SW-REQ-745
@pytest.mark.parametrize(("name", "fill"), [("s.md", fill_markdown), ("s.json", fill_json)])
def test_a_filled_in_sample_gives_thresholds_that_eval_takes(tree, name, fill):
    write_answers(tree)
    tree.proof("cite", "sample", "a.jsonl", "-n24", "--even", "-o", name)
    assert "no label to go by" in tree.proof("cite", "calibrate", name).err
    tree.write(name, fill(tree.read(name), 24).replace("\n", "\r\n").encode("utf-8-sig"))
    found = tree.proof("cite", "calibrate", name, "--format=json").json("citation-calibration")
    assert found["notices"] == [] and found["errors"]["false_passes"]["count"] == 12
    failures = found["errors"]["false_failures"]
    assert (failures["count"], failures["total"], round(failures["high"], 4)) == (0, 12, 0.2425)
    assert {share["count"] for share in found["errors_with_thresholds"].values()} == {0}
    proposed = tree.proof("cite", "calibrate", name).out.split()[-3:]
    counts = tree.proof("cite", "eval", "a.jsonl", "--eval-json", *proposed).json("citations")[
        "counts"
    ]
    assert (counts["supported"], counts["unsupported"]) == (12, 12)


def test_few_labels_of_a_weighted_sample_give_errors_and_no_thresholds(tree):
    write_answers(tree)
    tree.write("s.json", fill_json(tree.proof("cite", "sample", "a.jsonl", "--format=json").out, 5))
    done = tree.proof("cite", "calibrate", "s.json")
    assert done.code == 0 and "Proposed" not in done.out
    assert all(x in done.out for x in ("not filled in: 15 items", "leans", "take 10 labels"))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [("{oops", "is not JSON"), ('{"claim": "A", "span": "B", "holds": "no"}', '"holds" must be')],
)
def test_a_bad_label_is_reported_by_line(tree, bad, cause):
    tree.write("l.jsonl", '{"claim": "Cats purr.", "span": "Dogs bark.", "label": 1}\n' + bad)
    done = tree.proof("cite", "calibrate", "l.jsonl")
    assert done.code == 3 and f"l.jsonl:2: {cause}" in done.out and "1 of 1, 100%" in done.out


def test_a_file_that_holds_no_labels_is_named(tree):
    tree.write("notes.md", "Nothing yet.")
    assert "notes.md:1: is neither" in tree.proof("cite", "calibrate", "notes.md").err


def save_runs(tree, wrong_by_run, tag="<b>"):
    """The same 60 questions each time. What is wrong under `tag` is right elsewhere."""
    sources = (Source("Refunds take 5 days."),)
    for run, wrong in enumerate(wrong_by_run):
        answers = [
            Answer(
                str(n),
                f"Refunds take {9 if wrong <= n - 30 < 20 or n < wrong else 5} days [1].",
                sources,
                (tag,) * (n < 30),
            )
            for n in range(60)
        ]
        tree.write(f"{run}.json", evaluate_answers(answers).to_json())
    return [f"{run}.json" for run in range(len(wrong_by_run))]


# Verifies: SW-REQ-746
def test_a_steady_fall_under_a_tag_fails_though_the_total_is_flat(tree):
    runs = save_runs(tree, [0, 3, 6, 9, 12, 15])
    done = tree.proof("cite", "trend", *runs, "--format=json")
    falling = [s for s in done.json("citation-trend")["series"] if s["is_falling"]]
    assert [(s["tag"], s["metric"]) for s in falling] == [("<b>", "correct"), ("<b>", "passes")]
    assert done.code == 1 and falling[0]["slope"] == pytest.approx(-0.1)
    assert tree.proof("cite", "compare", *runs[2:4], "--ignore-noise").code == 0
    assert tree.proof("cite", "trend", *runs[::-1]).code == 0
    assert tree.proof("cite", "trend", *runs, "--tolerance", "0.11").code == 0
    assert tree.proof("cite", "trend", *runs, "-o", "trend.html").code == 1
    page = tree.read("trend.html")
    assert page.count("<svg") == 8 and "&lt;b&gt;" in page
    assert "<b>" not in page and "<script" not in page and "http" not in page


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"judge": "other"}, "the judges differ"),
        ({"judge_errors": 1}, "2.json is incomplete"),
        ({"citations": [], "rates": None}, "nothing to count"),
        ({"schema_version": 99}, "has schema_version 99"),
    ],
)
def test_runs_that_may_hide_a_fall_are_no_pass(tree, change, cause):
    runs = save_runs(tree, [0, 0, 0])
    assert tree.proof("cite", "trend", *runs[:2]).code == 3
    tree.write(runs[-1], json.dumps(json.loads(tree.read(runs[-1])) | change))
    done = tree.proof("cite", "trend", *runs)
    assert done.code == 3 and cause in done.out + done.err


@pytest.mark.parametrize(
    ("rates", "shock", "alarms"),
    [
        ([0.8 - 0.01 * run for run in range(10)], 0, range(95, 101)),
        ([0.8] * 40 + [0.8 - 0.01 * run for run in range(10)], 0, range(95, 101)),
        ([0.8] * 10, 0, range(6)),
        ([0.8] * 10, 0.04, range(6)),
    ],
)
def test_alarms_in_100_simulated_series(rates, shock, alarms):
    chance = random.Random(0)

    def run(rate):
        correct = chance.gauss(rate, (rate * (1 - rate) / 500 + shock**2) ** 0.5)
        return "", EvalResult(
            rates=Rates(claims=500, citations=500, present=1, resolves=1, correct=correct)
        )

    assert sum(find_trend(map(run, rates)).is_falling for _ in range(100)) in alarms


def test_a_worksheet_leaves_out_a_mark_that_stands_for_no_claim(tree):
    rows = [
        {"id": n, "answer": text, "sources": ["Cats purr."]}
        for n, text in enumerate(["[1]", "Cats purr [1]."])
    ]
    tree.write("answers.jsonl", "\n".join(map(json.dumps, rows)))
    sheet = tree.proof("cite", "sample", "answers.jsonl", "--even").out
    assert sheet.count("[ ] It holds") == 1
    tree.write("sample.md", sheet.replace("[ ] It holds", "[x] It holds"))
    assert tree.proof("cite", "calibrate", "sample.md").code == 0
