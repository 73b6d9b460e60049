"""What the page holds, without a browser."""

import json
import re

import click
import pytest

from proofaudit.cli import main
from proofaudit.reports.html.claims import styled_runs
from proofaudit.reports.html.data import SIGNED_COMMANDS


def page_of(tree, *arguments):
    return tree.proof("audit", "--format", "html", *arguments).out


def data_of(page):
    return json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', page, re.S)[1])


def readable(page):
    """The words that show with no script."""
    markup = re.sub(r"(?s)<(script|style)\b.*?</\1>", "", page)
    return " ".join(re.sub(r"<[^>]+>", " ", markup).split())


# Verifies: SW-REQ-420
@pytest.mark.parametrize(
    ("arguments", "verdict", "status"),
    [
        ((), "Passed", 0),
        (("--fail-level", "warn"), "Failed", 2),
        (("--check", "tests_pass"), "Incomplete", 3),
    ],
)
def test_the_verdict_is_plain_html(proof, repository, arguments, verdict, status):
    example = repository / "examples/duplicate-contract"
    done = proof("audit", "--format", "html", *arguments, cwd=example)
    assert done.code == status
    assert f"</i>{verdict}</h1>" in done.out
    assert f"Exit status {status}." in readable(done.out)
    first = readable(done.out).partition("What to do first")[2].partition(" Checks ")[0]
    assert ("could not look" if status == 3 else "shared by INT-REQ-015, INT-REQ-022") in first


def test_errors_come_first_and_waived_findings_are_no_step(tree):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    tree.req("SW-REQ-001", "SYS-REQ-404")
    checks = ("--check", "interface_contract_duplicates", "--check", "links_resolve")

    def steps():
        return re.findall(r'class="check-id">(\w+)', page_of(tree, *checks))

    assert steps() == ["links_resolve", "interface_contract_duplicates"]
    waiver = "{check: interface_contract_duplicates, scope: '*', reason: For now., by: reviewer}"
    tree.write("proof.waivers.yaml", f"waivers: [{waiver}]")
    assert steps() == ["links_resolve"]
    assert [f["state"] for f in data_of(page_of(tree, *checks))["findings"]] == ["error", "waived"]


def test_the_same_project_gives_the_same_bytes_and_no_path_of_the_machine(tree):
    tree.req("SW-REQ-001", "SYS-REQ-404")
    tree.write("app.py", "# Implements: SW-REQ-001\ndef run(): pass\n")
    page = page_of(tree)
    assert data_of(page)["gaps"] == {}
    assert page == page_of(tree, "--no-cache")
    assert str(tree.root) not in page


# Verifies: SW-REQ-421
def test_text_cannot_end_the_data_or_act_on_a_terminal_or_a_runner(tree):
    text = "</script><!-- \x1b[2J \u202e ##[error]x\n::error::x"
    tree.req("SW-REQ-001", text, description=text)
    page = page_of(tree)
    assert page.count("</script>") == 2
    assert not re.search("<!--|\x1b|\u202e|##\\[|(?m:^\\s*::)", page)
    shown = data_of(page)["requirements"][0]["text"]
    assert shown == "</script><!-- \\x1b[2J \\u202e ##[error]x\n::error::x"


# Verifies: SW-REQ-422
@pytest.mark.parametrize("linked", ["file", "folder"])
def test_no_source_line_comes_from_outside_the_project(tree, tmp_path, linked):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "SW-REQ-001.req.yaml").write_text(
        "id: SW-REQ-001\n# private remark\nstatus: approved\nparent: SYS-REQ-404\n"
    )
    link = tree.root / tree.path_of("SW-REQ-001")
    link, target = (link, outside / link.name) if linked == "file" else (link.parent, outside)
    link.parent.mkdir(parents=True)
    link.symlink_to(target)
    page = page_of(tree, "--check", "links_resolve")
    assert "private remark" not in page
    (excerpt,) = data_of(page)["findings"][0]["excerpts"]
    assert excerpt["withheld"] == "the file is outside the project"


# Verifies: SW-REQ-422
def test_links_to_outside_or_ignored_files_show_no_lines(tree, tmp_path):
    tree.req("SW-REQ-001", description="See a.py:1, b.py:1 and c.py:1.")
    (tmp_path / "far.py").write_text("private = 1\n# Implements: SW-REQ-404\ndef f(): pass\n")
    (tmp_path / "far.md").write_text("A private claim about c.py:9.\n")
    tree.write(".env", "private = 2\n# Implements: SW-REQ-405\ndef f(): pass\n")
    tree.write(".gitignore", ".env\n")
    tree.write("c.py", "public = 3\n")
    (tree.root / "a.py").symlink_to(tmp_path / "far.py")
    (tree.root / "b.py").symlink_to(".env")
    (tree.root / "docs").mkdir()
    (tree.root / "docs/far.md").symlink_to(tmp_path / "far.md")
    tree.commit()
    page = page_of(tree)
    assert data_of(page)["sources"]["c.py"] == {"1": "public = 3"}
    assert "private" not in page


def test_long_lines_and_ranges_are_cut(tree):
    tree.write("a.py", f"x = '{'a' * 100_000}'\n" + "y = 1\n" * 99)
    tree.req("SW-REQ-001", description="See a.py:1-100.")
    lines = data_of(page_of(tree))["sources"]["a.py"]
    assert (len(lines), len(lines["1"])) == (14, 301)


# Verifies: SW-REQ-423
def test_a_broken_test_report_costs_only_the_results(tree):
    tree.req("SW-REQ-001")
    tree.write("test_app.py", "# Verifies: SW-REQ-001\ndef test_it(): pass\n")
    tree.write("report.xml", "<testsuite><testcase")
    page = page_of(tree, "--test-report", "report.xml")
    data = data_of(page)
    assert list(data["gaps"]) == ["results"]
    assert "Test results could not be worked out: report.xml" in readable(page)
    assert data["links"]["SW-REQ-001"]["verifies"] == [["test_app.py", 1, "test_it"]]


def test_fields_of_the_wrong_shape_are_still_shown(tree):
    odd = {"acceptance_criteria": ["Just text.", ["a"], {"id": {"a": "b"}}]}
    tree.req("STK-REQ-001", stakeholder=odd, lifecycle={"change_history": "Once."}, history=["x"])
    (row,) = data_of(page_of(tree))["requirements"]
    assert row["criteria"] == [["", "Just text.", ""], ["", "a", ""], ["{a: b}", "", ""]]
    assert row["history"] == [["", "", "", "Once."]]


def test_every_file_of_the_page_is_in_it(tree, repository):
    tree.req("SW-REQ-001")
    page = page_of(tree)
    files = [
        x for x in (repository / "proofaudit/reports/html/page").rglob("*.*") if x.suffix != ".html"
    ]
    assert files
    assert [file.name for file in files if file.read_text("utf-8") not in page] == []


@pytest.mark.parametrize(
    ("claim", "runs"),
    [
        ("**A `b`** c", [("A ", "strong"), ("b", "strong", "code"), (" c",)]),
        ("**Half of it (a.py:1).", [("Half of it (a.py:1).",)]),
        ("the rest.** More", [("the rest. More",)]),
        ("[words](a.py#L1) ~~old~~", [("words ",), ("old", "s")]),
        ("`**x**`", [("**x**", "code")]),
        *((x, [(x,)]) for x in ("__init__ a_b_c", "a ** b, **kwargs", "<b>&amp;", "src/** *.py")),
    ],
)
def test_the_markdown_of_a_claim_becomes_styles_and_code_stays_as_typed(claim, runs):
    assert styled_runs(claim) == runs


# Verifies: SW-REQ-422
def test_no_old_line_comes_from_a_file_that_is_ignored_today(tree):
    tree.req("SW-REQ-001", description="The key is in keys.py:1.")
    tree.write("keys.py", "private = 1\n")
    tree.commit()
    tree.write("keys.py", "private = 2\n")
    assert "private = 1" in page_of(tree)
    tree.git("rm", "--cached", "keys.py")
    tree.write(".gitignore", "keys.py\n")
    tree.commit()
    assert "private" not in page_of(tree)


def test_the_page_has_fields_for_each_command_that_needs_a_reason():
    def signed(command, words):
        if isinstance(command, click.Group):
            context = click.Context(command)
            for name in command.list_commands(context):
                yield from signed(command.get_command(context, name), [*words, name])
        elif {"by", "reason"} <= {option.opts[0].lstrip("-") for option in command.params}:
            yield " ".join(words)

    assert sorted(signed(main.proof, [])) == list(SIGNED_COMMANDS)
