"""Finding other repositories: where they lie, at which commit, and at a base revision."""

import json
import os
import shutil
import subprocess

import pytest

import proofaudit
from proofaudit.readers.yaml.values import load_yaml

PRESENT, BREAKS = "repositories_present", "interface_changes_compatible"
CONSUMER = "components: {web: {paths: [src]}}\nrepositories: {billing: {%s}}"


def only(tree, check=PRESENT, *arguments):
    [finding] = tree.check(check, *arguments)["findings"]
    return finding


def add_submodule(tree, other, path):
    tree.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(other.root), path)


# Verifies: SW-REQ-790
def test_repositories_may_name_each_other_and_are_read_once(shop):
    shop.billing.write("proof.yaml", shop.billing.read("proof.yaml") + "  plugins: [boom.py]\n")
    shop.billing.write("boom.py", "raise SystemExit(9)\n")
    assert list(proofaudit.load(shop.web.root).other_items) == [
        "billing#SYS-REQ-001",
        "mobile#INT-REQ-001",
    ]
    assert shop.web.proof("audit", "--local-plugins").code == 0


def test_a_project_that_names_none_has_no_such_check(tree):
    tree.req("SYS-REQ-001")
    assert PRESENT not in tree.proof("audit", "--format=json").out


# Verifies: SW-REQ-792
@pytest.mark.parametrize(
    "selection",
    [(), ("--check=quality_clean",), ("--check=validate_passes",), ("--since=HEAD",)],
)
def test_an_absent_repository_is_never_a_pass(shop, selection):
    shop.billing.req("SYS-REQ-001", "web#SYS-REQ-001")
    shop.billing.write(
        "proof.waivers.yaml", f"waivers: [{{check: {PRESENT}, scope: '*', reason: No.}}]"
    )
    settings = f"  checks: {{disabled: [{PRESENT}, checkout_complete]}}\n"
    shop.billing.write("proof.yaml", shop.billing.read("proof.yaml") + settings)
    shop.billing.commit()
    shutil.rmtree(shop.web.root)
    done = shop.billing.proof("audit", *selection)
    assert done.code == 3
    assert "Check web out in ../web" in " ".join(done.out.split())
    assert "no such requirement" not in done.out


def test_commands_that_would_be_wrong_without_it_refuse_or_say_so(shop):
    shutil.rmtree(shop.billing.root)
    review = ("trace", "review", "INT-REQ-001", "--by=reviewer", "--reason=Read it all.")
    for command, code in (
        (review, 3),
        (("interface", "changes", "HEAD"), 3),
        (("req", "show", "billing#SYS-REQ-001"), 3),
        (("trace", "impact", "INT-REQ-001"), 0),
        (("graph",), 0),
    ):
        done = shop.web.proof(*command)
        assert (done.code, "billing is not checked out" in done.err) == (code, True), command


def test_what_another_repository_names_must_be_here_too(shop):
    shutil.rmtree(shop.mobile.root)
    finding = only(shop.web)
    assert finding["message"] == "the repository mobile is not checked out at ../mobile"
    assert finding["locations"][0]["path"] == "../billing/proof.yaml"


@pytest.mark.parametrize(
    ("path", "content", "said"),
    [
        ("proof.yaml", "project: [", "cannot be read at ../web: proof.yaml:"),
        ("specs/interface/requirements/INT-REQ-001.req.yaml", "id: [", "cannot all be read"),
    ],
)
def test_an_unreadable_repository_is_never_a_pass(shop, path, content, said):
    shop.web.write(path, content)
    assert said in only(shop.billing)["message"]
    assert shop.billing.proof("audit", "--check", BREAKS, "--since=HEAD").code == 3


def test_a_component_whose_paths_match_nothing_would_hide_its_calls(shop):
    shop.web.configure("components: {web: {paths: [source]}}")
    finding = only(shop.billing)
    assert "names source, which matches no file" in finding["message"]
    assert finding["locations"][0]["path"] == "../web/proof.yaml"
    (shop.web.root / "proof.yaml").unlink()
    shop.billing.configure("repositories: {web: {path: ../web, components: {web: {paths: [x]}}}}")
    assert only(shop.billing)["locations"][0]["path"] == "proof.yaml"


def test_a_ref_is_a_tag_a_branch_or_a_hash(shop):
    first = shop.billing.git("rev-parse", "HEAD")
    shop.billing.git("tag", "-a", "-m", "One", "1.10")
    shop.billing.git("branch", "stable")
    for ref in "1.10", "stable", first[:10]:
        shop.web.configure(CONSUMER % f"path: ../billing, ref: {ref}")
        assert shop.web.messages(PRESENT) == []
    now = shop.billing.commit()
    finding = only(shop.web)
    assert finding["message"].endswith(f"must be at {first[:10]}, but ../billing is at {now[:12]}")
    assert f"git -C ../billing checkout {first[:10]}" in finding["fix"]
    shop.web.configure(CONSUMER % "path: ../billing, ref: v9")
    assert "git -C ../billing fetch" in only(shop.web)["fix"]
    assert shop.billing.messages(PRESENT) == []


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("a: {path: ../a, reff: v1}", "did you mean ref?"),
        ("a: {ref: v1}", "path"),
        ("a: {path: .}", "another checkout"),
        ("a: {path: 'https://example.com/a.git'}", "another checkout"),
        ("'a#b': {path: ../a}", "a word such as"),
        ("a: {path: ../a}, b: {path: ../a/}", "the same `path`"),
        ("a: {path: ../a, components: {b: {path: [x]}}}", "paths"),
    ],
)
def test_a_faulty_entry_is_refused_with_its_line(tree, entry, said):
    tree.configure(f"repositories: {{{entry}}}")
    done = tree.proof("audit")
    assert (done.code, "proof.yaml:" in done.err, said in done.err) == (3, True, True), done.err


def test_the_project_is_known_wherever_ci_puts_the_checkouts(shop):
    for tree in shop.web, shop.mobile:
        add_submodule(shop.billing, tree, f"consumers/{tree.root.name}")
    shop.billing.write("proof.yaml", shop.billing.read("proof.yaml").replace("../", "consumers/"))
    shop.billing.commit()
    assert shop.billing.messages(PRESENT) == []
    # A consumer may well hold an older copy of the producer.
    shop.billing.git("clone", "-q", ".", "consumers/billing")
    shop.drop_total()
    finding = only(shop.billing, BREAKS, "--since=HEAD")
    assert finding["requirements"] == ["mobile#INT-REQ-001", "web#INT-REQ-001"]
    shop.billing.git("submodule", "deinit", "-q", "consumers/web")
    assert "git submodule update --init" in only(shop.billing)["fix"]


def test_the_gitlab_example_checks_the_consumers_out(shop, repository):
    job = load_yaml((repository / "examples/ci/gitlab-repositories.yml").read_text("utf-8"), "job")
    settings = shop.billing.read("proof.yaml").replace("../", "checkouts/")
    shop.billing.write("proof.yaml", settings.replace("/mobile", "/mobile, ref: v2.4.0"))
    shop.mobile.git("tag", "v2.4.0")
    for tree in shop.web, shop.mobile:
        tree.git("clone", "-q", "--bare", ".", f"../group/{tree.root.name}.git")
    variables = {
        "CI_JOB_TOKEN": "token",
        "CI_SERVER_HOST": "host.invalid",
        "CI_PROJECT_NAMESPACE": "group",
        "CI_MERGE_REQUEST_DIFF_BASE_SHA": shop.billing.commit(),
        # The server is a folder, and git may use no other transport.
        "GIT_ALLOW_PROTOCOL": "file",
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{shop.web.root.parent.as_uri()}/.insteadOf",
        "GIT_CONFIG_VALUE_0": "https://gitlab-ci-token:token@host.invalid/",
    }
    shop.drop_total()
    shop.billing.commit()
    script = ("bash", "-e", "-c", "\n".join(job["proof"]["script"]))
    done = subprocess.run(
        script, cwd=shop.billing.root, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 1, done.stderr
    assert "checkouts/mobile/src/app.js:1" in done.stdout


def test_a_dossier_says_which_state_of_each_repository_it_rests_on(shop):
    pytest.importorskip("typst")
    shop.web.write("src/more.py", "")
    shop.billing.proof("dossier", "-o", "out")
    manifest = json.loads(shop.billing.read("out/manifest.json"))
    assert manifest["uncommitted"] == []
    assert manifest["repositories"] == [
        {
            "name": "web",
            "commit": shop.web.git("rev-parse", "HEAD"),
            "uncommitted": ["src/more.py"],
        },
        {"name": "mobile", "commit": shop.mobile.git("rev-parse", "HEAD"), "uncommitted": []},
    ]


def test_repositories_that_share_a_project_name_are_not_taken_for_each_other(shop):
    for tree in shop.billing, shop.web, shop.mobile:
        tree.write(
            "proof.yaml", tree.read("proof.yaml").replace(f"name: {tree.root.name}", "name: web")
        )
    shop.mobile.contract("INT-REQ-001", "web", "billing", "GET /rates")
    finding = only(shop.web, "interface_contract_duplicates")
    assert finding["requirements"] == ["INT-REQ-002", "mobile#INT-REQ-001"]


def test_one_name_for_two_repositories_keeps_them_apart(named_tree):
    home = named_tree("home", "repositories: {a: {path: ../a}, lib: {path: ../one}}")
    named_tree("a", "repositories: {lib: {path: ../two}}").req("SW-REQ-001", "lib#SYS-REQ-001")
    for name in "one", "two":
        named_tree(name).req("SYS-REQ-001")
    assert proofaudit.load(home.root).parents("a#SW-REQ-001") == ["a.lib#SYS-REQ-001"]


def test_a_sibling_is_the_same_at_the_base(shop):
    shop.billing.contract("INT-REQ-001", "web", "billing", "GET /rates")
    shop.billing.req("SW-REQ-001", "web#INT-REQ-001")
    shop.billing.commit()
    assert only(shop.billing, "interface_contract_duplicates", "--since=HEAD")["new"] is False
    shop.billing.req("SW-REQ-001", "web#INT-REQ-404")
    assert only(shop.billing, "links_resolve", "--since=HEAD")["new"] is True


# Verifies: SW-REQ-864
def test_a_known_finding_that_an_unpinned_repository_may_have_caused_is_pointed_out(shop):
    shop.web.req("SW-REQ-001", "billing#SYS-REQ-001")
    shop.web.commit()
    audit = ("audit", "--check=links_resolve", "--since=HEAD")
    assert "for want of a pin" not in shop.web.proof(*audit).out
    (shop.billing.root / shop.billing.path_of("SYS-REQ-001")).unlink()
    printed = " ".join(shop.web.proof(*audit).out.split())
    assert "saw billing as of today" in printed
    assert "may have caused 1 known finding." in printed


def test_a_check_that_did_not_apply_at_the_base_is_not_said_to_have_failed_there(shop):
    shop.drop_total()
    done = shop.billing.proof("audit", "--check", BREAKS, "--since=HEAD")
    assert (done.code, "could not run" in done.out) == (1, False)


# Verifies: SW-REQ-796
@pytest.mark.parametrize("kind", ["submodule", "ref", "folder"])
def test_moving_on_to_a_newer_producer_brings_new_findings(shop, named_tree, kind):
    web, billing = shop.web, shop.billing
    billing.configure("components: {billing: {provides: [openapi.yaml]}}")
    old = billing.commit()
    web.req("SW-REQ-001", "billing#SYS-REQ-001")
    web.configure(CONSUMER % (f"path: ../billing, ref: {old}" if kind == "ref" else "path: b"))
    if kind == "submodule":
        add_submodule(web, billing, "b")
    elif kind == "folder":
        shutil.copytree(billing.root, web.root / "b", ignore=shutil.ignore_patterns(".git"))
    web.commit()
    if kind != "ref":
        billing = named_tree("web/b", "components: {billing: {provides: [openapi.yaml]}}")
    shop.drop_total(billing)
    (billing.root / billing.path_of("SYS-REQ-001")).unlink()
    if kind == "ref":
        web.configure(CONSUMER % f"path: ../billing, ref: {billing.commit()}")
    assert only(web, "links_resolve", "--since=HEAD")["new"] is True
    finding = only(web, BREAKS, "--since=HEAD")
    assert (finding["new"], finding["requirements"]) == (True, ["INT-REQ-001"])
    assert web.proof("audit", "--since=HEAD", "--format=json").json()["loosened"] == []


def test_a_base_whose_pin_is_not_here_excuses_nothing(shop):
    shop.web.req("SW-REQ-001", "SYS-REQ-404")
    shop.web.configure(CONSUMER % "path: ../billing, ref: v0")
    shop.web.commit()
    shop.web.configure(CONSUMER % "path: ../billing, ref: main")
    assert only(shop.web, "links_resolve", "--since=HEAD")["new"] is True
    assert shop.web.proof("audit", "--check", BREAKS, "--since=HEAD").code == 3


def test_removing_a_repository_or_its_pin_is_a_loosening(shop):
    def loosened(tree):
        return [
            x["text"]
            for x in tree.proof("audit", "--since=HEAD", "--format=json").json()["loosened"]
        ]

    settings = shop.billing.read("proof.yaml")
    shop.billing.write("proof.yaml", settings.replace(", mobile: {path: ../mobile}", ""))
    assert loosened(shop.billing) == ["`repositories.mobile` is removed"]
    shop.web.configure(CONSUMER % "path: ../billing, ref: main")
    shop.web.commit()
    shop.web.configure(CONSUMER % "path: ../billing")
    assert loosened(shop.web) == ["`repositories.billing.ref` is removed"]


def test_what_the_checkout_of_the_last_repository_omits_is_missed(shop):
    for path in "art", "src/lib":
        (shop.mobile.root / path).mkdir(parents=True)
        shop.mobile.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},{path}")
    assert only(shop.billing)["key"] == "mobile#src/lib"
    assert shop.billing.proof("audit", f"--check={PRESENT}").code == 3
