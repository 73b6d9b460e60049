"""What goes into an output file or a record is what its name says."""

import pytest

from proofaudit.model.errors import ProofError
from proofaudit.model.placeholder import require_real


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ("audit -o out.PDF", 3),
        ("audit -o out.csv", 3),
        ("audit --format json -o out.docx", 3),
        ("req list -o out.html", 3),
        ("graph -o out.svg", 3),
        ("interface icd -o out.pdf", 3),
        ("interface icd -o out.html", 3),
        ("audit --format gitlab -o out.json", 0),
        ("audit -o out.log", 0),
    ],
)
def test_an_ending_gets_its_format_or_a_refusal(tree, command, code):
    tree.contract("INT-REQ-001")
    assert tree.proof(*command.split()).code == code
    assert (tree.root / command.split()[-1]).exists() == (code == 0)


@pytest.mark.parametrize(
    "text", ["…", "...", '"…"', "?", "<your name>", "{{ user }}", "$USER", "NAME", "todo", "TBD."]
)
def test_a_placeholder_is_refused(text):
    with pytest.raises(ProofError, match="placeholder"):
        require_real("--by", text)


@pytest.mark.parametrize(
    "text", ["李", "renovate[bot]", "<dev@example.invalid>", "#12", "The TODO list is gone…"]
)
def test_real_text_is_taken(text):
    assert require_real("--by", text) == text


# Verifies: SW-REQ-625
@pytest.mark.parametrize(
    "command",
    [
        "req new system --by …",
        "req retire SYS-REQ-001 --by … --reason Gone.",
        "req approve SYS-REQ-001 --by reviewer --reason …",
        "trace review --all --by … --reason Read.",
        "waive quality_clean --scope * --expires 2999-01-01 --by … --reason Later.",
    ],
)
def test_no_command_records_one(tree, command):
    tree.req("SYS-REQ-001")
    before = tree.contents()
    outcome = tree.proof(*command.split())
    assert (outcome.code, "placeholder" in outcome.err, tree.contents()) == (3, True, before)
