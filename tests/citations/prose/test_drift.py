"""Following cited lines through git, and `proof cite fix`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofaudit.citations.prose.history.code_lines import code_lines
from proofaudit.citations.prose.history.line_diff import line_map
from proofaudit.readers.source.outline import read_outline

CODE = """\
def total(prices):
    # Plain sum.
    result = sum(prices)
    return result


def discount(price):
    rate = 10
    return price - price / rate
"""
PAGE = "docs/page.md"


@pytest.fixture
def repo(tree):
    tree.write("src/cart.py", CODE)
    tree.write(PAGE, "It adds things up at src/cart.py:1-4.\n")
    tree.commit()
    return tree


def cite(repo, text):
    repo.write(PAGE, text)
    repo.commit()


def prepend(repo, count=2, path="src/cart.py"):
    repo.write(path, "".join(f"import m{count}_{n}\n" for n in range(count)) + repo.read(path))


def result(repo):
    """The cache is warm from the test's earlier steps, so a stale answer would show."""
    return repo.proof("cite", "check", "--eval-json").json("citations")


def drifts(repo):
    return [
        "{path}:{start_line}-{end_line}".format(**c["moved_to"]) if c["moved_to"] else c["drift"]
        for c in result(repo)["citations"]
    ]


def fix_settles(repo):
    """Fixes, and shows that a second run does nothing, before and after a commit."""
    assert repo.proof("cite", "fix").code == 0
    fixed = repo.contents()
    for commit_first in (False, True):
        if commit_first:
            repo.commit()
        assert repo.proof("cite", "fix").out == "Nothing to rewrite.\n"
        assert repo.contents() == fixed
        assert set(drifts(repo)) <= {"unchanged", "edited"}


# Verifies: SW-REQ-302
@pytest.mark.parametrize("committed", [True, False])
def test_moved_lines(repo, committed):
    assert drifts(repo) == ["unchanged"]
    prepend(repo)
    if committed:
        repo.commit()
    (failure,) = result(repo)["failed_citations"]
    assert failure["failure_type"] == "not_supporting"
    assert failure["suggested_action"] == "fix_reference"
    assert failure["correct_citation"]["raw"] == "src/cart.py:3-6"
    fix_settles(repo)
    assert repo.read(PAGE) == "It adds things up at src/cart.py:3-6.\n"


# Verifies: SW-REQ-303
@pytest.mark.parametrize("committed", [True, False])
@pytest.mark.parametrize(
    "text",
    [
        "It adds all things up at src/cart.py:1-4.\n",
        "# New\n\nWholly other words,\nnow (`src/cart.py:1-4`).\n",
        "It adds things up at cart.py:1-4.\n",
    ],
)
def test_editing_the_citing_line_keeps_the_baseline(repo, text, committed):
    prepend(repo)
    repo.commit()
    repo.write(PAGE, text)
    if committed:
        repo.commit()
    assert drifts(repo) == ["src/cart.py:3-6"]


@pytest.mark.parametrize("committed", [True, False])
def test_renaming_the_document_keeps_the_baseline(repo, committed):
    prepend(repo)
    repo.commit()
    (repo.root / PAGE).rename(repo.root / "docs/other.md")
    if committed:
        repo.commit()
    assert drifts(repo) == ["src/cart.py:3-6"]


def test_a_new_citation_does_not_take_the_baseline_of_its_twin(repo):
    prepend(repo)
    repo.commit()
    cite(repo, "The imports are at src/cart.py:1-4.\n\n" + repo.read(PAGE))
    assert drifts(repo) == ["unchanged", "src/cart.py:3-6"]


def test_each_side_of_a_merge_keeps_its_baseline(repo):
    page = repo.read(PAGE) + "\n" * 8
    cite(repo, page + "End.\n")
    repo.git("switch", "--quiet", "--create", "side")
    cite(repo, page + "The rate is at src/cart.py:8.\n")
    repo.git("switch", "--quiet", "main")
    prepend(repo)
    cite(repo, page.replace("1-4", "3-6") + "End.\n")
    repo.git("merge", "--quiet", "--no-edit", "side")
    assert drifts(repo) == ["unchanged", "src/cart.py:10-10"]


@pytest.mark.parametrize("committed", [True, False])
def test_a_renamed_file_is_followed(repo, committed):
    cite(repo, "See src/cart.py:1,3 and `:8`, or [cart.py:7](../src/cart.py#L7).\n")
    (repo.root / "src/cart.py").rename(repo.root / "src/basket.py")
    if committed:
        repo.commit()
        (repo.root / "src/basket.py").rename(repo.root / "basket.py")
        repo.commit()
    path = "basket.py" if committed else "src/basket.py"
    prepend(repo, path=path)
    assert {f["failure_type"] for f in result(repo)["failed_citations"]} == {"invalid_file"}
    fix_settles(repo)
    assert repo.read(PAGE) == f"See {path}:3,5 and `:10`, or [{path}:9](../{path}#L9).\n"


def test_a_fix_does_not_hide_an_edit_beside_it(repo):
    cite(repo, "See src/cart.py:1 and `:8`.\n\nAlso src/cart.py:8 and `:3`.\n")
    (repo.root / "src/cart.py").unlink()
    repo.write("src/basket.py", CODE.replace("10", "20"))
    fix_settles(repo)
    assert repo.read(PAGE) == (
        "See src/basket.py:1 and `:8`.\n\nAlso src/cart.py:8 and `src/basket.py:3`.\n"
    )
    assert drifts(repo) == ["unchanged", "edited", "edited", "unchanged"]


def test_a_function_that_changed_places(repo):
    cite(repo, "- src/cart.py:1-4\n- src/cart.py:7-9\n")
    first, second = CODE.split("\n\n\n")
    repo.write("src/cart.py", f"{second}\n\n{first}\n")
    assert drifts(repo) == ["src/cart.py:6-9", "src/cart.py:1-3"]


@pytest.mark.parametrize(
    ("old", "new", "drift"),
    [
        ("Plain sum.", "A sum.", "unchanged"),
        ("sum(prices)", "sum(prices)  # All.", "unchanged"),
        ("\n", "\r\n", "unchanged"),
        ("# Plain sum.", "# Plain\n    # sum.", "src/cart.py:1-5"),
    ],
)
def test_a_change_to_comments_is_no_failure(repo, old, new, drift):
    repo.write("src/cart.py", CODE.replace(old, new).encode())
    assert drifts(repo) == [drift]
    assert repo.proof("cite", "check").code == 0
    fix_settles(repo)


@pytest.mark.parametrize(
    ("old", "new"),
    [("sum(", "max("), ("    return result", "    # return result"), ("    return r", "return r")],
)
def test_edited_code_is_in_doubt_and_is_not_rewritten(repo, old, new):
    repo.write("src/cart.py", CODE.replace(old, new))
    prepend(repo)
    (failure,) = result(repo)["failed_citations"]
    assert (failure["failure_type"], failure["suggested_action"]) == (
        "low_confidence",
        "expand_range",
    )
    assert repo.proof("cite", "fix").out == "Nothing to rewrite.\n"


def test_shared_words_do_not_vouch_for_edited_code(repo):
    cite(repo, "It returns the price by rate (src/cart.py:9).\n")
    assert result(repo)["counts"]["supported"] == 1
    repo.write("src/cart.py", CODE.replace("price - ", "price + "))
    assert result(repo)["citations"][0]["failure_type"] == "low_confidence"


def test_a_claim_that_was_changed_with_the_code_is_current(repo):
    cite(repo, "It divides by 10 (src/cart.py:8).\n")
    repo.write("src/cart.py", CODE.replace("10", "20"))
    repo.write(PAGE, "It simply divides by 10 (src/cart.py:8).\n")
    assert drifts(repo) == ["edited"]
    repo.write(PAGE, "It divides by 20 (src/cart.py:8).\n")
    assert drifts(repo) == ["unchanged"]
    repo.commit()
    assert drifts(repo) == ["unchanged"]
    repo.write("src/cart.py", CODE.replace("10", "30"))
    assert drifts(repo) == ["edited"]


def test_a_common_line_in_rewritten_code_has_not_moved(repo):
    repo.write("src/cart.py", "def a():\n    one()\n    return None\n\ndef b():\n    return None\n")
    cite(repo, "It gives up (src/cart.py:3).\n")
    repo.write("src/cart.py", "import x\nimport y\ndef c():\n    two()\n    return None\n")
    assert drifts(repo) == ["edited"]


# Verifies: SW-REQ-306
@pytest.mark.parametrize(
    "text", ["See src/cart.py:{}, :{}.\n", "- src/cart.py:{}\n- src/cart.py:{}\n"]
)
def test_a_fixed_citation_may_read_as_its_neighbour_did(repo, text):
    cite(repo, text.format(1, 3))
    prepend(repo)
    fix_settles(repo)
    assert repo.read(PAGE) == text.format(3, 5)


def test_an_uncommitted_fix_is_followed_further(repo):
    prepend(repo)
    repo.commit()
    repo.proof("cite", "fix")
    prepend(repo, 1)
    assert drifts(repo) == ["src/cart.py:4-7"]
    fix_settles(repo)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_fix_changes_only_the_numbers(repo, encoding):
    requirement = (
        "id: SW-REQ-001   # src/cart.py:1\r\ndescription: 'It''s é src/cart.py:{0}–{1}'\r\n"
        'rationale: "a\\ncart.py:{0}"\r\nnotes: >\r\n   cart.py:{0}\r\n'
        "lifecycle: {{change_history: [{{reason: src/cart.py:1}}]}}"
    )
    page = "é  \r\n[cart.py:{0}-{1}](../src/cart.py#L{0}-L{1})\r\n```\r\ncart.py:1\r\n```"
    texts = {repo.path_of("SW-REQ-001"): requirement, PAGE: page}
    for path, text in texts.items():
        repo.write(path, text.format(8, 9).encode(encoding))
    repo.commit()
    prepend(repo)
    before = repo.contents()
    assert "+[cart.py:10-11]" in repo.proof("cite", "fix", "--dry-run").out
    assert repo.contents() == before
    repo.proof("cite", "fix")
    assert repo.contents() == before | {
        p: t.format(10, 11).encode(encoding) for p, t in texts.items()
    }


def test_the_cache_never_changes_a_result(repo):
    cite(repo, "`total` (src/cart.py:7), src/cart.py:3, src/cart.py:8 and src/cart.py:99.\n")
    edits = [CODE, "\n" + CODE, CODE.replace("10", "20"), CODE.replace("total", "count")]
    for code in edits:
        repo.write("src/cart.py", code.encode())
        cold = repo.proof("cite", "check", "--eval-json", "--no-cache").json()
        assert result(repo) == cold
    assert result(repo) == cold


def test_a_project_in_a_subfolder(make_tree):
    top, inner = make_tree("repo"), make_tree("repo/product")
    inner.write("src/cart.py", CODE)
    inner.write(PAGE, "See src/cart.py:8.\n")
    top.commit()
    (inner.root / "src/cart.py").rename(inner.root / "src/é.py")
    top.commit()
    prepend(inner, path="src/é.py")
    assert drifts(inner) == ["src/é.py:10-10"]


def test_a_shallow_clone_says_that_it_cannot_tell(repo, proof, tmp_path):
    repo.req("STK-REQ-001")
    prepend(repo)
    repo.commit()
    repo.git("clone", "--quiet", "--depth=1", repo.root.as_uri(), str(tmp_path / "clone"))
    shallow = proof("cite", "check", "--eval-json", cwd=tmp_path / "clone")
    assert shallow.json()["citations"][0]["drift"] == "unknown"
    assert "git fetch --unshallow" in shallow.err
    audit = proof("audit", "--check", "citations_current", cwd=tmp_path / "clone")
    assert "could not be followed through git" in audit.out
    repo.git("-C", str(tmp_path / "clone"), "fetch", "--quiet", "--unshallow")
    assert proof("cite", "check", cwd=tmp_path / "clone").code == 1


def test_without_git_drift_is_unknown(tree):
    tree.write("a.py", "x = 1\n")
    tree.write(PAGE, "See a.py:1.\n")
    assert drifts(tree) == ["unknown"]
    assert "not a git repository" in tree.proof("cite", "check").err


def test_a_new_citation_of_uncommitted_lines_is_left_alone(repo):
    prepend(repo)
    repo.write(PAGE, "Something else entirely: src/cart.py:9.\n")
    assert drifts(repo) == ["unknown"]


LINES = st.lists(st.sampled_from([*"abcdefgh", "}", ""]), max_size=25)


@given(LINES, LINES)
def test_a_line_map_pairs_equal_lines_in_order(old, new):
    pairs = sorted(line_map(old, new).items())
    assert all(old[i] == new[j] for i, j in pairs)
    assert [j for _, j in pairs] == sorted({j for _, j in pairs})
    assert line_map(old, old) == {i: i for i in range(len(old))}


@pytest.mark.parametrize(
    "text",
    [
        'var a = "x // y" // one\nvar b = `// raw` // two\n// three\nvar c = 4 / 2',
        "var a = `\n// raw\n`\nvar b = '\"' // \"",
        "/*\nvar a = 1\n*/\nvar b = 2 /* c */",
    ],
)
def test_comments_are_stripped_as_the_parser_strips_them(text):
    stripped = [line.rstrip() for line in code_lines("a.go", text.split("\n"))]
    assert stripped == list(read_outline("a.go", text).code_lines)


def test_a_citation_that_was_written_ahead_of_its_code_is_not_rewritten(repo):
    cite(repo, "`discount` (src/cart.py:9) is last.\n\n`total` (src/cart.py:7) is first.\n")
    prepend(repo, 6)
    assert drifts(repo) == ["src/cart.py:15-15", "unknown"]
    assert "the symbols that they name are where they point" in repo.proof("cite", "check").err


def test_a_requirement_keeps_its_baseline_through_other_edits_and_a_broken_version(repo):
    repo.req("SW-REQ-001", rationale="See src/cart.py:8.")
    repo.commit()
    prepend(repo)
    repo.write(repo.path_of("SW-REQ-001"), "id: SW-REQ-001\nrationale: 'See src/cart.py:8.\n")
    repo.commit()
    repo.req("SW-REQ-001", rationale="See src/cart.py:8.", priority="high")
    repo.commit()
    assert drifts(repo) == ["src/cart.py:3-6", "src/cart.py:10-10"]


def test_both_ends_of_a_range_move_however_it_is_written(repo):
    joiners = ["—", "..", "..=", "...", "…", " - ", " – ", "--", "‐", "~", "-\n", "-:"]
    page = "".join(f"See cart.py:{{0}}{joiner}{{1}}.\n\n" for joiner in joiners)
    requirement = 'id: SW-REQ-001\nrationale: "See cart.py:{0}\\u2014{1}."\n'
    repo.write(repo.path_of("SW-REQ-001"), requirement.format(3, 4))
    cite(repo, page.format(3, 4))
    prepend(repo)
    fix_settles(repo)
    assert repo.read(PAGE) == page.format(5, 6)
    assert repo.read(repo.path_of("SW-REQ-001")) == requirement.format(5, 6)


def test_what_may_be_half_of_a_range_is_not_rewritten(repo):
    rests = [" - 4 adds", "—4 adds", " — 4.", " to 4.", " and 4.", "/4", ":1-4:9", "`-`4`"]
    page = "".join(f"See {'`' * ('`' in rest)}cart.py:3{rest}\n\n" for rest in rests)
    cite(repo, page + "See cart.py:8 - 2 words.\n")
    prepend(repo)
    outcome = repo.proof("cite", "fix")
    assert outcome.code == 1
    assert outcome.err.count("the number after it may be a line too") == len(rests)
    assert repo.read(PAGE) == page + "See cart.py:10 - 2 words.\n"


def test_lines_in_words_move_all_together_or_not_at_all(repo):
    page = "See cart.py lines {}/{}/{}.\n\nSee cart.py, lines {} and {}.\n\nSee cart.py line 3/4.\n"
    cite(repo, page.format(1, 3, 4, 3, 4))
    prepend(repo)
    assert "the number after it may be a line too" in repo.proof("cite", "fix").err
    assert repo.read(PAGE) == page.format(3, 5, 6, 5, 6)


def test_the_lines_in_a_label_move_with_its_link(repo):
    ranges = ["lines {0}-{1}", "Lines {0} to {1} of it", "L{0}-L{1}", "{0}–{1}", "`L{0}`"]
    lines = ["L{0}", "{0}", "the sum, line {0}", "L3 cache", "step 3", "3 ways", "line 30"]
    page = "".join(f"See [{label}](../src/cart.py#L{{0}}-L{{1}}).\n\n" for label in ranges)
    page += "".join(f"See [{label}](../src/cart.py#L{{0}}).\n\n" for label in lines)
    cite(repo, page.format(3, 4))
    prepend(repo)
    fix_settles(repo)
    assert repo.read(PAGE) == page.format(5, 6)


def overtake_a_fix(repo, text, line):
    cite(repo, text.format(line))
    prepend(repo)
    repo.commit()
    repo.write(PAGE, text.format(line + 2))
    prepend(repo, 6)
    repo.commit()


def test_a_fix_that_edits_overtook_is_not_called_unchanged(repo):
    overtake_a_fix(repo, "See src/cart.py:{}.\n", 8)
    assert drifts(repo) == ["unknown"]
    assert "page.md:1: src/cart.py:10 or src/cart.py:16?" in result(repo)["notices"][0]
    # A person who meant line 10 would have made the very same commit.
    assert repo.proof("cite", "fix").out == "Nothing to rewrite.\n"
    assert repo.proof("cite", "check").code == 0
    for settled in ("See src/cart.py:16.\n", "Do see src/cart.py:10.\n", "See src/cart.py:10 too."):
        repo.write(PAGE, settled)
        assert drifts(repo) == ["unchanged"]


@pytest.mark.parametrize(("name", "drift"), [("discount", "15-15"), ("total", None)])
def test_a_symbol_tells_an_overtaken_fix_from_a_correction(repo, name, drift):
    overtake_a_fix(repo, f"See `{name}` (src/cart.py:{{}}).\n", 7)
    assert drifts(repo) == [f"src/cart.py:{drift}" if drift else "unchanged"]
    fix_settles(repo)


def test_a_correction_beside_an_edit_is_accepted(repo):
    prepend(repo)
    repo.commit()
    prepend(repo, 1)
    cite(repo, "It adds things up at src/cart.py:4-6.\n")
    assert drifts(repo) == ["unchanged"]


@pytest.mark.parametrize("committed", [True, False])
def test_a_file_of_any_name_is_missed_once_it_is_gone(repo, committed):
    paths = ["bin/deploy", "build", "ops/Procfile", "ops/site.vhost", "old/run"]
    for path in [*paths, "bin/redis"]:
        repo.write(path, f"run {path}\n")
    page = "bin/deploy:1, build:1, Procfile:1, site.vhost:1, {}:1, redis:1, bitnami/redis:1.\n"
    cite(repo, page.format("old/run"))
    (repo.root / "old/run").rename(repo.root / "run")
    for path in [*paths[:-1], "bin/redis"]:
        (repo.root / path).unlink()
    if committed:
        repo.commit()
    assert [c["failure_type"] for c in result(repo)["citations"]] == ["invalid_file"] * 5
    repo.proof("cite", "fix")
    assert repo.read(PAGE) == page.format("run")


@pytest.mark.parametrize(
    ("code", "claim", "drift"),
    [
        ("x is None", "The value is set", "edited"),
        ("value", "A value gets set", "edited"),
        ("type(x)", "Values of this type are set", "edited"),
        ("not x", "Values are not set", "unchanged"),
        ("limit", "Values are set to the limit", "unchanged"),
    ],
)
def test_only_a_telling_word_takes_up_an_edit(repo, code, claim, drift):
    cite(repo, "Values are set (src/cart.py:8).\n")
    repo.write("src/cart.py", CODE.replace("10", code))
    repo.commit()
    repo.write(PAGE, f"{claim} (src/cart.py:8).\n")
    assert drifts(repo) == [drift]
    repo.commit()
    assert drifts(repo) == [drift]
