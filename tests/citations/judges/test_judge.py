import pytest

from proofaudit.citations import Support, Verdict, evaluate_documents, make_judge
from proofaudit.citations.judges.thresholds import CalibratedJudge, Thresholds


class Credulous:
    name = "overlap"

    def judge(self, pairs):
        return [Verdict(Support.SUPPORTED, 1.0) for _ in pairs]


class SeesWords(Credulous):
    name = "mine"
    understands_code = False


# Verifies: SW-REQ-741
@pytest.mark.parametrize(
    ("judge", "passes"),
    [
        (Credulous(), True),
        (SeesWords(), False),
        (make_judge(strict=True), False),
        (CalibratedJudge(SeesWords(), Thresholds(0, 0)), False),
    ],
)
def test_what_a_judge_declares_decides_whether_it_vouches_for_edited_code(tree, judge, passes):
    tree.write("sum.py", "import math\ntotal = price + shipping\nprint(total)\n")
    tree.write("a.md", "The total is the price and the shipping (sum.py:2).\n")
    tree.commit()
    tree.write("sum.py", "import math\ntotal = price - shipping\nprint(total)\n")
    assert evaluate_documents(["a.md"], tree.root, judge).is_perfect == passes
