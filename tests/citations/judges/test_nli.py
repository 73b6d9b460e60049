"""The nli judge with a real, small entailment model."""

import json
import sys

import pytest

from proofaudit.citations.judges.choice import make_judge
from proofaudit.citations.judges.judge import Pair, Ruling
from proofaudit.model.errors import MissingExtraError, ProofError

MODEL = "cross-encoder/nli-deberta-v3-xsmall"
CONTRADICTED = Pair("The museum is open on Mondays.", "The museum is closed on Mondays.")


@pytest.fixture(scope="module")
def folder():
    from huggingface_hub import snapshot_download

    return snapshot_download(MODEL, allow_patterns=["*.json", "*.safetensors"])


@pytest.fixture(scope="module")
def judge():
    return make_judge("nli", model=MODEL)


# Verifies: SW-REQ-326
@pytest.mark.model
def test_catches_contradictions_that_overlap_accepts(judge):
    filler = "Tickets cost ten euros. The shop sells prints. " * 200
    pairs = [
        CONTRADICTED,
        Pair(CONTRADICTED.claim, f"{filler}{CONTRADICTED.span} Dogs wait outside."),
        Pair("The soup is served hot.", "The soup is served cold."),
    ]
    assert all(verdict.confirms() for verdict in make_judge().judge(pairs))
    assert all(v.refutes() and "contradicts" in v.reasoning for v in judge.judge(pairs))


@pytest.mark.model
def test_a_sure_model_does_not_excuse_another_figure(judge):
    pairs = [
        Pair("It requires Python 3.10.", "It requires Python 3.1."),
        Pair("The plan costs €20 per month.", "The plan costs $20 per month."),
        Pair("The freezer runs at 18 degrees.", "The freezer runs at -18 degrees."),
    ]
    assert all(verdict.refutes() for verdict in judge.judge(pairs))


@pytest.mark.model
def test_accepts_a_paraphrase_and_leaves_code_alone(judge):
    paraphrase = Pair("The doctor bought a car.", "The doctor purchased a new automobile.")
    code = Pair("Errors are swallowed.", "return nil", is_code=True)
    assert not make_judge().judge([paraphrase])[0].confirms()
    verdicts = judge.judge([code, paraphrase, Pair("Cats purr.", ""), Pair("Cats purr.", "\ud800")])
    assert verdicts[0].support is Ruling.UNJUDGED
    assert [verdict.confirms() for verdict in verdicts] == [False, True, False, False]


@pytest.mark.model
def test_the_command_takes_a_folder_and_the_cache_changes_nothing(tree, folder):
    row = {"id": "q", "answer": f"{CONTRADICTED.claim} [1]", "sources": [CONTRADICTED.span]}
    tree.write("a.jsonl", json.dumps(row))
    command = ("cite", "eval", "a.jsonl", "--eval-json", "--judge=nli", "--judge-model", folder)
    cold = tree.proof(*command)
    assert cold.code == 1
    assert cold.json("citations")["failed_citations"][0]["failure_type"] == "not_supporting"
    assert tree.proof(*command).out == tree.proof(*command, "--no-cache").out == cold.out


@pytest.mark.model
def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(ProofError, match="cannot load the entailment model"):
        make_judge("nli", model=str(tmp_path))


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(MissingExtraError, match=r"\[nli\]"):
        make_judge("nli")
