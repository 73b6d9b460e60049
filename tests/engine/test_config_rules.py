"""Rules in proof.yaml."""

import pytest

DECLARED = """\
item_types: {hazard: {}, test_case: {coverage: false}}
link_kinds: {mitigates: {leads: up}, verifies: {}}
fields: {asil: [QM, A, B, C, D], decomposed: [true, false]}
"""
REPORT = '<testsuite><testcase classname="test_a" name="test_stop">{}</testcase></testsuite>'


@pytest.fixture
def ruled(tree):
    def with_rule(rule):
        tree.configure(f"{DECLARED}rules:\n  own: {rule}")
        return tree

    tree.req("STK-REQ-001", type="hazard", asil="D")
    tree.req("STK-REQ-002", type="hazard", asil="A")
    tree.req("SYS-REQ-001", asil="d", rationale="Why.", traces={"mitigates": ["STK-REQ-001"]})
    tree.req("SYS-REQ-002", status="retired", traces={"mitigates": "STK-REQ-002"})
    tree.req("SW-REQ-001", "SYS-REQ-001", asil="B", decomposed="Yes")
    tree.req("SW-REQ-002", "SYS-REQ-001", attributes={"ASIL": "C"})
    tree.req("SW-REQ-003", asil="QM", traces={"mitigates": ["SW-REQ-001"]})
    return with_rule


def named(tree, *arguments):
    return [
        x for finding in tree.check("own", *arguments)["findings"] for x in finding["requirements"]
    ]


# Verifies: SW-REQ-761
@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("{for: {type: hazard}, require: {linked_from: mitigates}}", ["STK-REQ-002"]),
        ("{require: {links_only_to: {mitigates: {type: hazard}}}}", ["SW-REQ-003"]),
        ("{for: {has: mitigates}, require: {links_to: {mitigates: {asil: D}}}}", ["SW-REQ-003"]),
        (
            "{unless: {decomposed: true}, require: {not_below_parents: asil}}",
            ["SW-REQ-002", "SW-REQ-003"],
        ),
        (
            "{for: {asil: {at_least: C}}, require: {has: rationale}}",
            ["STK-REQ-001", "SW-REQ-002"],
        ),
        ("{for: {lacks: parent}, require: {any: [{asil: D}, {has: child}]}}", ["STK-REQ-002"]),
        ("{for: {level: software}, require: {not: {id: {matches: '2$'}}}}", ["SW-REQ-002"]),
        ("{for: {level: software}, require: {decomposed: false}}", ["SW-REQ-001"]),
    ],
)
def test_a_rule_names_the_items_that_break_it(ruled, rule, expected):
    assert named(ruled(rule)) == expected


def test_a_finding_shows_both_values_at_the_line_of_the_field(ruled):
    tree = ruled("{for: {id: SW-REQ-001}, require: {not_below_parents: asil}}")
    (finding,) = tree.check("own")["findings"]
    assert finding["message"].endswith("(it has B, and SYS-REQ-001 has d)")
    (place,) = finding["locations"]
    assert tree.read(place["path"]).split("\n")[place["line"] - 1] == "asil: B"


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("{for: {asill: D}, require: {has: rationale}}", "did you mean asil?"),
        ("{for: {type: hazzard}, require: {has: rationale}}", "did you mean hazard?"),
        ("{for: {asil: E}, require: {has: rationale}}", "the asil `E`"),
        ("{require: {lacks: ratoinale}}", "did you mean rationale?"),
        ("{require: {links_only_to: {mitigate: {type: hazard}}}}", "did you mean mitigates?"),
        ("{require: {not_below_parents: priority}}", "does not list its values"),
        ("{severity: info, require: {has: passing_test}}", "no test report"),
    ],
)
def test_a_rule_that_cannot_be_applied_is_no_pass(ruled, rule, words):
    tree = ruled(rule)
    assert words in tree.messages("own")[0]
    assert tree.proof("audit", "--check=own").code == 3


def test_a_rule_that_matches_nothing_says_so(ruled):
    tree = ruled("{for: {type: test_case}, require: {has: verifies}}")
    assert tree.messages("own") == ["the rule matches no live item"]


def test_a_mistyped_value_does_not_escape_the_rule(ruled):
    tree = ruled("{for: {asil: A}, require: {type: hazard}}")
    tree.req("SW-REQ-004", asil="ASIL-A")
    assert named(tree) == ["SW-REQ-004"]


@pytest.mark.parametrize(("result", "expected"), [("", []), ("<failure/>", ["SW-REQ-003"])])
def test_a_passing_test_is_one_that_passed(ruled, result, expected):
    tree = ruled("{for: {asil: QM}, require: {has: passing_test}}")
    tree.write("test_a.py", "# Verifies: SW-REQ-003\ndef test_stop():\n    assert stop()\n")
    tree.write("report.xml", REPORT.format(result))
    assert named(tree, "--test-report=report.xml") == expected
    assert tree.check("own", "--test-report=report.xml")["stage"] == "verify"


def test_a_rule_has_a_severity_waivers_a_page_and_a_baseline(ruled):
    rule = "{severity: warn, description: Say why., for: {type: hazard}, require: {has: rationale}}"
    tree = ruled(rule)
    tree.commit()
    tree.req("STK-REQ-003", type="hazard")
    findings = tree.check("own", "--since=HEAD")["findings"]
    assert [(x["severity"], x["new"]) for x in findings][1:] == [
        ("warning", False),
        ("warning", True),
    ]
    waive = ("--reason=It is obvious.", "--by=reviewer", "--expires=2999-01-01")
    assert tree.proof("waive", "own", "--scope=STK-REQ-003", *waive).code == 0
    assert tree.check("own", "--since=HEAD")["status"] == "passed"
    assert "Say why." in tree.proof("help", "own").out


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("{for: {type: hazard}}", "has no `require`"),
        ("{unles: {a: b}, require: {a: b}}", "did you mean unless?"),
        ("{require: {}}", "must be a mapping that is not empty"),
        ("{require: {asil: []}}", "must be a word or a list"),
        ("{require: {linked_form: {mitigates: {type: hazard}}}}", "did you mean linked_from?"),
        ("{require: {id: {matches: '('}}}", "is no regular expression"),
    ],
)
def test_a_malformed_rule_is_refused_at_its_line(ruled, rule, words):
    tree = ruled(rule)
    outcome = tree.proof("audit")
    line = tree.read("proof.yaml").count("\n")
    assert (outcome.code, f"proof.yaml:{line}:" in outcome.err, words in outcome.err) == (3, 1, 1)


def test_a_rule_cannot_take_the_place_of_a_check(tree):
    tree.req("SYS-REQ-001")
    tree.configure("rules: {links_resolve: {require: {has: id}}}")
    assert "has the name of another check" in tree.proof("audit").err
