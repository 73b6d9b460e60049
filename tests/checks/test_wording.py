"""The checks of wording report plain faults, and leave sound English alone."""

import pytest

CASES = {
    "wording_has_shall": (
        ["The pump will stop.", "The `shall` flag is set.", "A marshall stops it."],
        ["The pump _shall_ stop.", "It MUST stop.", "The pump **shall** stop."],
    ),
    "wording_one_shall": (
        ["It shall stop. It Shall say so."],
        ['It shall print "you shall not pass".', "It shall stop and say so."],
    ),
    "wording_not_vague": (
        ["It shall be user\nfriendly.", "It shall log errors, warnings, etc.", "Easy to use."],
        [
            "It shall stop. This is easy to test.",
            "It shall call easy_install.",
            "It shall read /etc/x.",
        ],
    ),
    "wording_no_tbd": (
        [
            "It shall weigh 3 kg (TBC).",
            "The limit is to be determined.",
            "It shall take ??? ms.",
            'The 5" disc shall stop in TBD ms, and the 6" disc too.',
            "It shall take [tbd] ms.",
            "It shall take T.B.D. ms.",
            "It shall take TBD_1 ms.",
        ],
        ["It shall count the TBD/TBC fields.", "The route is to be determined by the planner."],
    ),
    "wording_follows_ears": (
        [
            "Upon a request, it shall stop.",
            "If it is hot, it shall stop.",
            "When it is hot, while it runs, it shall stop.",
            "It shall stop if it is hot.",
        ],
        [
            "Where a fan is fitted, while it runs, if it is hot, then it shall stop.",
            "It shall act as if it were new.",
            "Only the pump shall stop.",
            "It stops when hot.",
        ],
    ),
}


# Verifies: SW-REQ-764
@pytest.mark.parametrize("check_id", CASES)
def test_faults_are_found_and_nothing_else(tree, check_id):
    faulty, sound = CASES[check_id]
    for number, text in enumerate([*faulty, *sound]):
        tree.req(f"SYS-REQ-{number}", description=text)
    tree.req("STK-REQ-1", description=faulty[0])
    tree.req("SW-REQ-1", description=faulty[0], req_type="assumption")
    named = [finding["requirements"][0] for finding in tree.check(check_id)["findings"]]
    assert named == [f"SYS-REQ-{number}" for number in range(len(faulty))]
    assert check_id not in tree.proof("audit", "--stage=spec", "--format=json").out


def test_a_team_chooses_its_words_and_types(tree):
    tree.contract("INT-REQ-001", description="It shall be snappy and/or robust.")
    options = "also: [slick, snappy], allow: [And/or], types: contract"
    tree.configure(f"checks: {{wording_not_vague: {{{options}}}}}")
    assert tree.messages("wording_not_vague") == [
        "INT-REQ-001 has the vague wording “snappy”, and has the vague wording “robust”"
    ]
