"""The result of `proof cite check`, its judges, and its exit status."""

import dataclasses
import json

import pytest

import proofaudit.citations
from proofaudit.citations import EvalResult, FailedCitation, Verdict, evaluate_documents
from proofaudit.citations.judges.judge import Ruling
from proofaudit.model.errors import InputError

CODE = """\
MAX_RETRIES = 3


# Opens the door.
def open_door(key):
    check_key(key)
    return True


class Store:
    def load(self):
        return 1

    def save(self):
        return 2
"""
NOTES = "The harbour opens at dawn in summer.\nFerries leave every hour.\n" + "Filler.\n" * 98
VALID = "The harbour opens at dawn (notes.txt:1)."
MISSING = "It is gone (gone.py:1)."
TOO_FAR = "Ferries leave (notes.txt:999)."
UNSUPPORTED = "Penguins nest on volcanic cliffs (notes.txt:2)."


@pytest.fixture
def check(tree):
    (tree.root / "proof.yaml").unlink()
    tree.write("app.py", CODE)
    tree.write("notes.txt", NOTES)

    def run(*paragraphs, options=()):
        tree.write("page.md", "# Port\n\n" + "\n\n".join(paragraphs))
        outcome = tree.proof("cite", "check", "page.md", "--eval-json", *options)
        result = EvalResult.from_dict(outcome.json("citations"))
        assert outcome.code == result.needs_correction
        return result

    return run


def failures(result):
    return [(f.failure_type, f.suggested_action) for f in result.failed_citations]


# Verifies: SW-REQ-305
def test_all_valid(check):
    result = check(VALID, "Ferries leave every hour (notes.txt:2).")
    assert result.is_perfect and not result.needs_correction
    assert result.counts["supported"] == 2


def test_no_citations_is_not_perfect(check):
    result = check("Nothing.", options=["--allow-empty"])
    assert not result.is_perfect and not result.needs_correction


def test_a_missing_file(check):
    assert failures(check(MISSING)) == [("invalid_file", "fix_reference")]


@pytest.mark.parametrize(
    ("lines", "action", "reason"),
    [
        ("999", "fix_reference", "notes.txt has 100 lines"),
        ("99-101", "expand_range", "notes.txt has 100 lines"),
        ("0", "fix_reference", "lines count from 1"),
        ("9-2", "fix_reference", "the range ends before it starts"),
    ],
)
def test_lines_out_of_bounds(check, lines, action, reason):
    result = check(f"See notes.txt:{lines}.")
    assert failures(result) == [("invalid_range", action)]
    assert result.failed_citations[0].failure_reason == reason


def test_a_claim_that_is_not_supported_comes_with_reasoning(check):
    result = check(UNSUPPORTED, "`MAX_RETRIES` is 5 (app.py:1).")
    assert failures(result) == [("not_supporting", "rewrite_claim")] * 2
    assert "Penguins" in result.failed_citations[0].llm_reasoning
    assert "sets MAX_RETRIES to 3" in result.failed_citations[1].llm_reasoning


def test_confidence_under_the_threshold(check):
    claim = "The harbour opens at dawn in summer for small boats today (notes.txt:1)."
    result = check(claim, options=["--strict-judge"])
    assert failures(result) == [("low_confidence", "expand_range")]
    assert result.citations[0].confidence < 0.7
    assert check(claim, options=["--strict-judge", "--min-confidence", "0.5"]).is_perfect


def test_a_mix(check):
    result = check(VALID, MISSING, TOO_FAR, UNSUPPORTED)
    assert [(f.paragraph_index, f.failure_type) for f in result.failed_citations] == [
        (1, "invalid_file"),
        (2, "invalid_range"),
        (3, "not_supporting"),
    ]
    assert len(result.citations) == 4


def test_json_has_every_field_and_reads_back(check, tree):
    result = check(UNSUPPORTED)
    assert result == evaluate_documents(["page.md"], tree.root)
    assert EvalResult.from_json(result.to_json()) == result
    outcome = tree.proof("cite", "check", "page.md", "--format", "json")
    (failure,) = outcome.json()["failed_citations"]
    assert list(failure) == [field.name for field in dataclasses.fields(FailedCitation)]
    assert (failure["section"], failure["claim_text"]) == ("Port", UNSUPPORTED)
    assert failure["cited_code"] == "Ferries leave every hour."
    assert "1 failed" in outcome.err
    assert tree.proof("cite", "check", "page.md").out == ""


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"schema_version": 2}, "schema_version 2"),
        ({"citations": [{}]}, r"missing required field `file` - at `\$.citations\[0\]`"),
        ({"notices": [1]}, r"Expected `str`, got `int` - at `\$.notices\[0\]`"),
        ({"shifts": [{"offset": 1, "accuracy": float("nan")}]}, r"shifts\[0\].accuracy"),
    ],
)
def test_a_bad_saved_result_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        EvalResult.from_json(json.dumps(EvalResult().to_dict() | change), "saved.json")


def test_what_nothing_judged_is_never_supported(check):
    claim = "Visitors may enter (app.py:6)."
    result = check(claim)
    assert (result.counts["unjudged"], result.counts["supported"], failures(result)) == (1, 0, [])
    assert failures(check(claim, options=["--require-judged"]))[0][0] == "low_confidence"


class Says:
    name = "custom"

    def __init__(self, verdict):
        self.verdict = verdict

    def judge(self, pairs):
        return [self.verdict] * len(pairs)


def test_a_judge_can_confirm_edited_code_and_an_outage_is_no_verdict(check, tree):
    check("It gives up after a while (app.py:1).")
    tree.commit()
    tree.write("app.py", CODE.replace("= 3", "= 4"))
    sure = evaluate_documents(["page.md"], tree.root, Says(Verdict(Ruling.SUPPORTED, 0.9)))
    assert sure.is_perfect and sure.citations[0].drift == "edited"
    down = evaluate_documents(["page.md"], tree.root, Says(Verdict(Ruling.ERROR, 0, "no reply")))
    assert down.needs_correction and not down.is_complete
    assert down.counts["unjudged"] == 1


# Verifies: SW-REQ-304
@pytest.mark.parametrize(
    ("claim", "right"),
    [
        ("`open_door` (app.py:12) lets people in.", "app.py:5"),
        ("See `app.py:11-12 open_door`.", "app.py:5-7"),
        ("`app.py:12` — `Store.save` writes.", "app.py:14"),
        ("[`open_door`](app.py#L1) lets people in.", "app.py:5"),
        ("The open_door function lets people in (app.py:12).", "app.py:5"),
        ("It calls `check_key` at app.py:12.", None),
        ("`shut_door()` lets nobody in (app.py:5).", None),
    ],
)
def test_the_named_symbol_is_elsewhere(check, claim, right):
    (failure,) = check(claim).failed_citations
    assert failure.failure_type == "not_supporting"
    assert (failure.correct_citation and str(failure.correct_citation)) == right


@pytest.mark.parametrize(
    "claim",
    [
        "`open_door` (app.py:7) lets people in.",
        "`open_door` (app.py:4) is explained.",
        "`Store.save` at app.py:15 writes.",
        "`check_key` (app.py:7) ran just before.",
        "Unlike `open_door`, this one reads (app.py:12).",
        "`load`/`save` at app.py:11 and `:14`.",
        "`debug` (app.py:1) is a mode.",
    ],
)
def test_the_named_symbol_is_there_or_is_only_context(check, claim):
    assert failures(check(claim)) == []


def test_citations_that_are_all_off_by_one_make_a_shift(check, tree):
    words = [
        "apple",
        "brick",
        "cloud",
        "daisy",
        "ember",
        "frost",
        "grape",
        "honey",
        "ivory",
        "joker",
    ]
    tree.write("list.py", "# Header.\n" + "".join(f"{word}_size = 1\n" for word in words))
    result = check(*(f"The {word} has a size (list.py:{n})." for n, word in enumerate(words, 1)))
    (shift,) = result.shifts
    assert (shift.offset, shift.accuracy, shift.accuracy_corrected) == (1, 0, 1)
    assert [f.correct_citation.start_line for f in result.failed_citations] == list(range(2, 12))


def test_bad_input_is_no_pass(check, tree):
    assert "absent.md: no such file" in tree.proof("cite", "check", "absent.md").err
    tree.write("a.req.yaml", "description: [app.py:1\n")
    outcome = tree.proof("cite", "check", ".")
    assert outcome.code == 3 and "not read: a.req.yaml:1" in outcome.err


def test_the_root_is_found_from_the_path_or_given(check, tree, proof, tmp_path):
    check(VALID)
    tree.commit()
    assert "1 supported" in proof("cite", "check", tree.root / "page.md", cwd=tmp_path).err
    (tmp_path / "wiki.md").write_text(VALID)
    assert "1 supported" in proof("cite", "check", "wiki.md", "--root", tree.root, cwd=tmp_path).err


def test_the_summary_keeps_text_as_text(check, tree):
    check("\x1b[2J ##[error] gone.py:1")
    summary = tree.proof("cite", "check", "page.md").err
    assert "\x1b" not in summary and "##[" not in summary


def test_every_public_name_loads():
    assert all(getattr(proofaudit.citations, name) for name in proofaudit.citations.__all__)
