import os
import subprocess
import sys
from pathlib import Path

import pytest

from proofaudit.citations.contract import KnownAnswer, assert_citations_hold_answers
from proofaudit.citations.frames import Prefix

EXAMPLE = Path(__file__).parents[2] / "examples" / "retrieval_contract"
DOCUMENT = "Cats purr.\nDogs bark.\nCows moo.\n\nOwls hoot.\nBees\nhum."
KNOWN = [KnownAnswer(DOCUMENT, answer) for answer in ("bark", "hoot", "Bees hum")]


def run_example(header):
    return subprocess.run(
        [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider"],
        cwd=EXAMPLE,
        env=os.environ | {"CHUNK_HEADER": header, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )


def paragraphs(document):
    return document.split("\n\n")


def resolver(prefix):
    def resolve(document, cited):
        text = prefix.to_original(cited.chunk).select(paragraphs(document))
        return prefix.to_original(cited.line).select(text, prefix.to_original(cited.last_line))

    return resolve


# Verifies: SW-REQ-323
def test_the_example_passes_then_fails_once_the_chunker_adds_a_line():
    assert run_example("").returncode == 0
    failed = run_example("Source: handbook")
    assert failed.returncode == 1
    assert "3 of 3 known answers" in failed.stdout
    assert "once its line is moved by -1" in failed.stdout


def test_a_resolver_that_knows_the_prefix_passes_and_one_that_does_not_fails():
    def chunker(document):
        return ["Summary"] + [f"Title\n{text}" for text in paragraphs(document)]

    assert_citations_hold_answers(chunker, resolver(Prefix(lines=1, chunks=1)), KNOWN)
    with pytest.raises(AssertionError, match="its chunk is moved by -1"):
        assert_citations_hold_answers(chunker, resolver(Prefix(lines=1)), KNOWN)


def test_sentences_can_be_cited():
    def resolve(document, cited):
        return cited.sentence.select(paragraphs(document)[cited.chunk.number - 1])

    assert_citations_hold_answers(paragraphs, resolve, KNOWN[:2])
    with pytest.raises(AssertionError, match="its sentence is moved by -1"):
        assert_citations_hold_answers(
            lambda document: [f"Note. {text}" for text in paragraphs(document)], resolve, KNOWN[:2]
        )


def test_an_answer_that_the_chunker_loses_fails():
    with pytest.raises(AssertionError, match="'hoot' is in no chunk"):
        assert_citations_hold_answers(lambda text: paragraphs(text)[:1], resolver(Prefix()), KNOWN)


def test_returning_everything_does_not_pass():
    with pytest.raises(AssertionError, match="whole document"):
        assert_citations_hold_answers(paragraphs, lambda document, _: document, KNOWN)


@pytest.mark.parametrize(
    "known", [[], [KnownAnswer(DOCUMENT, "roar")], [KnownAnswer(DOCUMENT, "")]]
)
def test_a_contract_that_could_not_fail_is_refused(known):
    with pytest.raises(ValueError, match="answer"):
        assert_citations_hold_answers(paragraphs, resolver(Prefix()), known)
