import json
import socket

import pytest

from proofaudit.citations import Answer, EvalResult, Source, evaluate_answers
from proofaudit.citations.runs.sampling import sample_citations

SOURCES = [
    "Refunds take 5 working days.",
    {"id": "shipping", "text": "Parcels leave at noon.\nDelivery is free above 40 euros."},
    {"id": "pump.go", "text": "if err != nil {\n\treturn nil\n}"},
]
GOOD = "Refunds take 5 working days [1]."
WRONG = "Refunds take 9 working days [1]."


def row(id, answer, *tags):
    return json.dumps({"id": id, "answer": answer, "sources": SOURCES, "tags": tags}) + "\n"


def rows(*answers):
    return "".join(row(f"q{n}", answer) for n, answer in enumerate(answers))


def evaluate(tree, content, *options):
    tree.write("a.jsonl", content)
    done = tree.proof("cite", "eval", "a.jsonl", "--eval-json", *options)
    return done, EvalResult.from_dict(done.json("citations"))


def compare(tree, old, new, *options):
    tree.write("old", old)
    tree.write("new", new)
    return tree.proof("cite", "compare", "old", "new", *options)


def test_right_citations_pass(tree):
    together = "Refunds take 5 working days and parcels leave at noon [1, 2]."
    done, result = evaluate(tree, rows(GOOD, "Delivery is free [shipping:2].", together))
    assert done.code == 0 and result.is_perfect and result.rates.correct == 1
    assert "4 citations: none failed" in done.err


@pytest.mark.parametrize(
    ("answer", "kind", "action", "correction"),
    [
        ("Cats purr [7].", "invalid_file", "fix_reference", None),
        ("Cats purr [pets].", "invalid_file", "fix_reference", None),
        ("Cats purr [pets:1].", "invalid_file", "fix_reference", None),
        ("Cats purr [shipping:999].", "invalid_range", "fix_reference", None),
        ("Cats purr [shipping:2-1].", "invalid_range", "fix_reference", None),
        (WRONG, "not_supporting", "rewrite_claim", None),
        ("Refunds take 5 working days [1][2].", "not_supporting", "rewrite_claim", None),
        ("Refunds take 5 working days [2].", "not_supporting", "fix_reference", "[1]"),
        ("Parcels leave at noon [shipping:2].", "not_supporting", "fix_reference", "shipping:1"),
    ],
)
def test_each_kind_of_failure(tree, answer, kind, action, correction):
    done, result = evaluate(tree, rows(GOOD, answer))
    (failure,) = result.failed_citations
    assert (done.code, failure.section, failure.line) == (1, "q1", 2)
    assert (failure.failure_type, failure.suggested_action) == (kind, action)
    assert (failure.correct_citation and str(failure.correct_citation)) == correction
    assert bool(failure.llm_reasoning) == (not kind.startswith("invalid"))


# Verifies: SW-REQ-320
def test_the_three_rates_are_separate_overall_and_by_tag(tree):
    content = row("a", f"{GOOD} Cats purr.", "x") + row("b", f"{WRONG} Cats purr [9].", "y")
    _, result = evaluate(tree, content + row("silent", ""))
    shares = {
        tag: (rates.present, rates.resolves, rates.correct)
        for tag, rates in {"all": result.rates, **result.rates_by_tag}.items()
    }
    assert shares == {"all": (3 / 5, 2 / 3, 1 / 5), "x": (0.5, 1, 0.5), "y": (1, 0.5, 0)}
    assert [claim.section for claim in result.uncited_claims] == ["a", "silent"]


def test_unjudged_code_is_not_correct_and_fails_only_on_request(tree):
    content = rows("Errors are swallowed [pump.go:1-3].")
    done, result = evaluate(tree, content)
    assert (done.code, result.counts["unjudged"], result.rates.correct) == (0, 1, 0)
    assert evaluate(tree, content, "--require-judged")[0].code == 1


@pytest.mark.parametrize(
    ("options", "support", "failure"),
    [
        ("", "unjudged", None),
        ("--require-judged", "unjudged", "low_confidence"),
        ("--strict-judge", "doubtful", "low_confidence"),
        ("--strict-judge --min-confidence 0.5", "supported", None),
        ("--thresholds 0.1 0.5", "supported", None),
        ("--thresholds 0.7 0.9", "unsupported", "not_supporting"),
    ],
)
def test_options_decide_what_becomes_of_a_paraphrase(tree, options, support, failure):
    content = rows("Heavy parcels usually leave at noon [2].")
    done, result = evaluate(tree, content, *options.split())
    (checked,) = result.citations
    assert (done.code, checked.support, checked.failure_type) == (bool(failure), support, failure)


def test_no_threshold_confirms_a_contradiction(tree):
    assert evaluate(tree, rows(WRONG), "--thresholds", "0", "0")[0].code == 1


# Verifies: SW-REQ-320
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"{oops", "is not JSON"),
        (b"[" * 100_000, "nested too deeply"),
        (b"3", "is not an object"),
        (b'{"id": "x", "answer": "A"}', 'has no "sources"'),
        (b'{"id": "x", "answer": null, "sources": []}', '"answer" must be'),
        (b'{"id": "x", "answer": "A", "sources": "text"}', '"sources" must be'),
        (b'{"id": "x", "answer": "A", "sources": ["a", {"id": "b"}]}', "source 2 must be"),
        (b'{"id": "x", "answer": "A", "answer": "B", "sources": []}', "twice"),
        (b'{"id": "q0", "answer": "A", "sources": []}', "already used on line 1"),
        (b'{"id": "x", "answer": "caf\xe9", "sources": []}', "not valid UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_row_is_reported_by_line_and_the_rest_are_judged(tree, bad, cause):
    done, result = evaluate(tree, rows(GOOD).encode() + bad + b"\n" + row("z", GOOD).encode())
    assert (done.code, len(result.citations), result.is_perfect) == (3, 2, False)
    assert "a.jsonl:2: " in done.err and cause in done.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(tree, encoding):
    content = rows(GOOD, WRONG)
    messy = (content + "\n").replace("\n", "\r\n").encode(encoding)
    assert evaluate(tree, messy)[1] == evaluate(tree, content)[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("\n", "has no rows"), ("[]", "has no rows"), ("[{}]", "in none of these formats")],
)
def test_a_file_without_rows_does_not_pass(tree, content, cause):
    tree.write("a.jsonl", content)
    done = tree.proof("cite", "eval", "a.jsonl")
    assert done.code == 3 and cause in done.err


@pytest.mark.parametrize(
    "options",
    [
        "--judge llm",
        "--judge-url http://127.0.0.1",
        "--judge-model m",
        "--min-confidence nan",
        "--thresholds 0.6 0.2",
        "--strict-judge --thresholds 0 1",
    ],
)
def test_judge_options_that_make_no_sense_are_refused(tree, options):
    tree.write("a.jsonl", rows(GOOD))
    done = tree.proof("cite", "eval", "a.jsonl", *options.split())
    assert done.code == 3 and options.split()[0] in done.err


# Verifies: SW-REQ-327
def test_an_outage_neither_passes_nor_fails(tree, monkeypatch):
    monkeypatch.setattr("proofaudit.citations.judges.chat.ATTEMPTS", 1)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{held.getsockname()[1]}"
        done, result = evaluate(
            tree, rows(GOOD), "--judge=llm", "--judge-model=m", f"--judge-url={url}"
        )
    assert (done.code, result.counts["unjudged"], result.failed_citations) == (3, 1, ())
    assert "cannot be reached" in done.err
    assert compare(tree, rows(GOOD), done.out).code == 3


# Verifies: SW-REQ-324
@pytest.mark.parametrize(("tolerance", "code"), [(0, 1), (0.09, 1), (0.1, 0)])
def test_compare_fails_on_a_fall_beyond_the_tolerance(tree, tolerance, code):
    old, new = rows(*[GOOD] * 8, WRONG, WRONG), rows(*[GOOD] * 7, WRONG, WRONG, WRONG)
    assert compare(tree, old, new, "--tolerance", tolerance).code == code
    assert compare(tree, new, old, "--tolerance", tolerance).code == 0


def test_compare_sees_a_fall_under_one_tag_that_the_total_hides(tree):
    old, new = row("a", GOOD, "x") + row("b", WRONG), row("a", WRONG, "x") + row("b", GOOD)
    done = compare(tree, old, new, "--format", "json")
    changes = done.json("citation-comparison")["changes"]
    worse = [(change["tag"], change["metric"]) for change in changes if change["is_worse"]]
    assert (done.code, worse) == (1, [("x", "correct"), ("x", "passes")])


def test_compare_takes_saved_results(tree):
    old, new = rows(GOOD, GOOD), rows(GOOD, "Cats purr.")
    saved = [evaluate(tree, content)[0].out for content in (old, new)]
    assert compare(tree, *saved) == compare(tree, old, new)
    assert compare(tree, *saved).code == 1


@pytest.mark.parametrize(
    ("save_old", "save_new", "code"), [(True, False, 3), (False, True, 3), (True, True, 0)]
)
def test_only_two_saved_results_may_differ_in_their_questions(tree, save_old, save_new, code):
    old, new = rows(GOOD, WRONG), rows(GOOD)
    old = evaluate(tree, old)[0].out if save_old else old
    new = evaluate(tree, new)[0].out if save_new else new
    done = compare(tree, old, new)
    assert done.code == code and "1 dropped" in done.out


def with_ids(answer, texts):
    sources = tuple(Source(text, id) for id, text in texts.items())
    return evaluate_answers([Answer("q", answer, sources)])


def test_an_invented_id_is_not_perfect():
    result = with_ids("Cats purr [doc1]. Dogs bark [doc7].", {"doc1": "Cats purr."})
    (failure,) = result.failed_citations
    assert not result.is_perfect and failure.failure_type == "invalid_file"
    assert failure.failure_reason == "no source has the id doc7; the ids are doc1"


@pytest.mark.parametrize(
    ("ids", "cited"), [("79", "79"), ("79", "12"), ("27", "27"), ("01", "01"), ("21", "12")]
)
def test_numbers_are_ids_where_they_cannot_be_positions(ids, cited):
    texts = dict(zip(ids, ["Cats purr.", "Dogs bark."], strict=True))
    assert with_ids("Cats purr [{}]. Dogs bark [{}].".format(*cited), texts).is_perfect


def test_a_position_that_is_another_id_fails_with_a_hint():
    (failure,) = with_ids("Cats purr [2].", {"2": "Cats purr.", "1": "Dogs bark."}).failed_citations
    assert "read as a position, and the id 2 is that of source 1" in failure.failure_reason


@pytest.mark.parametrize(
    ("command", "schema"),
    [
        ("check a.md", "citations"),
        ("eval new", "citations"),
        ("compare old new", "citation-comparison"),
    ],
)
def test_output_goes_to_a_file_but_never_over_an_input(tree, command, schema):
    tree.write("a.md", "See a.md:99.\n")
    tree.write("old", rows(GOOD))
    tree.write("new", rows(WRONG))
    words = ["cite", *command.split()]
    printed = tree.proof(*words, "--format=json")
    done = tree.proof(*words, "--format=json", "-o", "out.json")
    assert (done.code, done.out) == (1, "")
    assert json.loads(tree.read("out.json")) == printed.json(schema)
    printed = tree.proof(*words)
    assert tree.proof(*words, "-o", "out.log").code == 1
    assert tree.read("out.log") == (printed.out or printed.err) == tree.proof(*words, "-o-").out
    before = tree.read(words[-1])
    assert tree.proof(*words, "-o", words[-1]).code == 3
    assert tree.read(words[-1]) == before


def test_dropping_a_hard_question_does_not_pass(tree):
    done = compare(tree, rows(GOOD, WRONG), rows(GOOD))
    assert done.code == 3 and "has no row q1" in done.err
    assert compare(tree, rows(GOOD), rows(GOOD) + "{oops\n").code == 3


# Verifies: SW-REQ-324
def test_a_sample_depends_on_its_seed_and_not_on_the_order_of_rows(tree):
    def drawn(content, seed):
        tree.write("a.jsonl", content)
        done = tree.proof("cite", "sample", "a.jsonl", "-n5", "--seed", seed, "--format=json")
        return [item["section"] for item in done.json("citation-sample")["items"]]

    content = rows(*[GOOD] * 30)
    backwards = "".join(reversed(content.splitlines(keepends=True)))
    assert len(set(drawn(content, 1))) == 5
    assert drawn(content, 1) == drawn(backwards, 1) != drawn(content, 2)


@pytest.mark.parametrize(
    ("claim", "options", "drawn_of_them"),
    [
        ("Heavy parcels usually leave at noon [1].", {}, [100]),
        ("Heavy parcels usually leave at noon [1].", {"even": True}, range(38, 63)),
        ("Parcels leave at noon [1].", {"risky_tags": ["b"]}, range(68, 100)),
    ],
)
def test_a_sample_takes_the_unjudged_first_and_leans_to_risky_tags(claim, options, drawn_of_them):
    sources = (Source("Parcels leave at noon."),)
    answers = [Answer(f"a{n}", "Parcels leave at noon [1].", sources) for n in range(200)]
    answers += [Answer(f"b{n}", claim, sources, ("b",)) for n in range(200)]
    drawn = sample_citations(evaluate_answers(answers), 100, **options)
    assert sum(checked.section.startswith("b") for checked in drawn) in drawn_of_them


# Verifies: SW-REQ-743
@pytest.mark.parametrize(
    "mark",
    [
        "(Source: a memo)",
        "[^note]",
        "[oaicite:0]",
        "【memo†p2】",
        "<cite index='0-1'>",
        "(Ito et al., 2020)",
    ],
)
def test_a_mark_that_was_not_understood_is_no_pass(tree, mark):
    answer = {"id": "q", "answer": f"{GOOD} Cats purr {mark} loudly.", "sources": SOURCES[:1]}
    done, result = evaluate(tree, json.dumps(answer))
    (unread,) = result.unreadable
    assert (done.code, unread.line) == (3, 1) and unread.cause.endswith(f"not understood: {mark}")


def test_a_file_that_cites_nothing_is_no_pass_unless_citations_are_inferred(tree):
    right, wrong = (rows(text.replace(" [1]", "")) for text in (GOOD, WRONG))
    done, _ = evaluate(tree, right)
    assert done.code == 3 and "no citation was found" in done.err
    assert [evaluate(tree, x, "--infer-citations")[0].code for x in (right, wrong)] == [0, 1]


@pytest.mark.parametrize("mark", ["[1]", "[Orion kettle]", "(Source: Orion kettle)"])
def test_a_title_is_evidence_and_a_name(mark):
    sources = (Source("It holds 2 litres.", title="Orion kettle"),)
    result = evaluate_answers([Answer("q", f"The Orion kettle holds 2 litres {mark}.", sources)])
    assert result.rates.correct == 1


# Verifies: SW-REQ-740
@pytest.mark.parametrize(
    ("other", "correction"),
    [
        ("Gift cards expire after two years.", ["b"]),
        ("Gift wrap is free. Cards expire. Two stores opened. Years pass.", []),
    ],
)
def test_a_paraphrase_fails_only_beside_a_source_that_fits_clearly_better(other, correction):
    texts = {"a": "Gift cards are sold at the till.", "b": other}
    result = with_ids("Gift cards expire after years [a].", texts)
    assert [str(failure.correct_citation) for failure in result.failed_citations] == correction


def test_a_mark_after_two_clauses_may_be_there_for_one_of_them():
    texts = {"a": "Cats purr.", "b": "Dogs bark.", "c": "Owls hoot."}
    assert with_ids("Cats purr; dogs bark [a][b].", texts).rates.correct == 1
    failures = with_ids("Cats purr; dogs bark [a][b][c].", texts).failed_citations
    assert {str(failure.citation) for failure in failures} == {"c"}


# Verifies: SW-REQ-744
@pytest.mark.parametrize(
    ("floors", "code"),
    [
        ("passes=0.75", 0),
        ("passes=0.76", 1),
        ("present=1 correct=0.8", 1),
        ("x:correct=1", 0),
        ("y:correct=0.1", 1),
        ("z:correct=0.1", 3),
        ("right=0.5", 3),
        ("correct=80", 3),
        ("correct=nan", 3),
    ],
)
def test_floors_decide_in_place_of_single_failures(tree, floors, code):
    tree.write("a.jsonl", rows(GOOD, GOOD) + row("a", GOOD, "x") + row("b", WRONG, "y"))
    done = tree.proof("cite", "eval", "a.jsonl", *(f"--floor={x}" for x in floors.split()))
    assert done.code == code and ("floor missed" in done.err) == (code == 1)


def test_a_floor_that_is_met_does_not_excuse_a_bad_row(tree):
    done, result = evaluate(tree, rows(GOOD) + "{oops", "--floor", "correct=1")
    assert (done.code, result.floors[0].rate) == (3, 1)


@pytest.mark.parametrize(("broken", "p_value", "code"), [(2, 0.4795, 0), (9, 0.0077, 1)])
def test_compare_tells_a_fall_from_noise_as_mcnemar_does(tree, broken, p_value, code):
    old = rows(*[GOOD] * 50, *[WRONG] * 50)
    new = rows(*[GOOD] * (50 - broken), *[WRONG] * (50 + broken))
    done = compare(tree, old, new, "--ignore-noise", "--format=json")
    change = done.json("citation-comparison")["changes"][2]
    assert change["p_value"] == pytest.approx(p_value, abs=1e-4)
    assert (done.code, change["is_noise"]) == (code, not code)
    assert compare(tree, old, new).code == 1


def test_the_claims_of_one_answer_are_not_independent_evidence(tree):
    long = "Refunds take {0} working days [1].\n\n" * 30
    old, new = (rows(*[GOOD] * 20, long.format(days)) for days in (5, 9))
    assert compare(tree, old, new, "--ignore-noise").code == 0


def test_the_worksheet_keeps_text_as_text(tree):
    answer = {"id": "<b>", "answer": "Cats <i>purr [1].", "sources": ["```\n\x1b[2J\ud800"]}
    tree.write("a.jsonl", json.dumps(answer))
    assert tree.proof("cite", "sample", "a.jsonl", "-o", "sheet.md").code == 0
    sheet = tree.read("sheet.md")
    assert "\\<b\\>" in sheet and "Cats \\<i\\>purr" in sheet
    assert "````\n```\n\\x1b[2J\\ud800\n````" in sheet


def test_an_unknown_risky_tag_is_refused(tree):
    tree.write("a.jsonl", row("a", GOOD, "billing"))
    done = tree.proof("cite", "sample", "a.jsonl", "--risky", "biling")
    assert done.code == 3 and "billing" in done.err
