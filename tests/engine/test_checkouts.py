"""Git as CI has it: what an audit makes of a checkout that does not show everything."""

import shutil

import pytest

FILE_PROTOCOL = ("-c", "protocol.file.allow=always")


@pytest.fixture
def sound(tree):
    tree.req("STK-REQ-001")
    tree.req("SYS-REQ-001", "STK-REQ-001")
    tree.commit()
    return tree


@pytest.fixture
def with_submodule(sound, make_tree):
    """`shared` has limits.py, and its next commit has not."""
    origin = make_tree("shared")
    (origin.root / "proof.yaml").rename(origin.root / "notes.txt")
    origin.write("limits.py", "LIMIT = 5\n")
    origin.commit()
    origin.git("rm", "limits.py")
    origin.commit()
    sound.git(*FILE_PROTOCOL, "submodule", "add", origin.root, "shared")
    sound.git("-C", "shared", "checkout", "HEAD~")
    sound.commit()
    return sound


def link(tree, *paths):
    tree.req("SYS-REQ-001", "STK-REQ-001", traces={"implemented_by_extra": list(paths)})


# Verifies: SW-REQ-620
@pytest.mark.parametrize("arguments", ["audit", "audit --stage doc", "req new system"])
def test_another_owner_is_no_pass(sound, monkeypatch, arguments):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    outcome = sound.proof(*arguments.split())
    assert outcome.code == 3
    assert f"safe.directory {sound.root}" in outcome.out + outcome.err


def test_no_stage_moves_on_while_git_refuses(sound, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "may move on" not in sound.proof("workflow", "status").out


@pytest.mark.parametrize("victim", ["HEAD", "objects", "refs/heads/main", "index", "config"])
def test_a_damaged_repository_is_no_pass(sound, victim):
    path = sound.root / ".git" / victim
    if path.is_dir():
        shutil.rmtree(path)
        path.mkdir()
    else:
        path.write_text("[damaged")
    assert sound.proof("audit").code == 3


def test_with_no_git_only_a_configured_base_is_missed(sound, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "git is not installed" in sound.messages("checkout_complete")[0]
    assert sound.proof("audit").code == 0
    sound.configure("audit: {base: main}")
    assert sound.proof("audit").code == 3
    sound.configure("")
    shutil.rmtree(sound.root / ".git")
    assert (sound.proof("audit").code, sound.messages("checkout_complete")) == (0, [])
    sound.configure("audit: {base: main}")
    assert sound.proof("audit").code == 3


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        ("verification_scope: {include: ['specs/**', 'gone/**']}", 3),
        ("verification_scope: {include: ['specs/**', '**/*.go']}", 0),
        ("documentation: {sources: [handbook]}", 3),
        ("documentation: {sources: [../another-repository]}", 0),
    ],
)
def test_a_configured_folder_that_is_absent(sound, setting, code):
    sound.configure(setting)
    assert sound.proof("audit").code == code


# Verifies: SW-REQ-621
def test_a_stage_in_which_nothing_ran_is_not_cleared(sound):
    outcome = sound.proof("workflow", "check", "--stage", "verify")
    assert (outcome.code, "nothing ran in the verify stage" in outcome.out) == (3, True)
    assert sound.proof("workflow", "check", "--stage", "spec").code == 0


def test_a_sparse_checkout_is_incomplete_and_deletes_nothing(sound):
    sound.git("sparse-checkout", "set", "specs/stakeholder")
    report = sound.proof("audit", "--since=HEAD", "--format=json").json("audit")
    counted = [f for c in report["checks"] for f in c["findings"] if f["new"] is not False]
    assert (report["exit_code"], [f["key"] for f in counted]) == (3, ["sparse"])
    assert "SYS-REQ-001" not in sound.proof("diff", "HEAD").out
    assert "sparse checkout" in sound.proof("export", "out.csv").err


def test_a_sparse_checkout_may_omit_what_is_excluded(sound):
    sound.write("art/notes.txt", "Large.")
    sound.configure("lint: {exclude: [art]}")
    sound.commit()
    sound.git("sparse-checkout", "set", "specs")
    assert sound.proof("audit", "--since=HEAD").code == 0


def gaps(tree):
    return [(x["key"], x["severity"]) for x in tree.check("checkout_complete")["findings"]]


@pytest.mark.parametrize(
    ("setting", "path"),
    [
        ("verification_scope: {include: ['**/*.py']}", "src/a.py"),
        ("verification_scope: {include: ['**/*.py']}", "proof/risks/a.yaml"),
        ("verification_scope: {include: ['**/*.py']}\ndocumentation: {sources: [a]}", "a/b.md"),
        ("lint: {exclude: [LICENSES, specs]}", "specs/software/notes.txt"),
    ],
)
def test_a_sparse_checkout_may_not_omit_what_is_read(sound, setting, path):
    sound.configure(setting)
    sound.write("LICENSES/a.txt", "")
    sound.write(path, "")
    sound.commit()
    sound.git("sparse-checkout", "set", "specs/stakeholder", "specs/system")
    assert gaps(sound) == [("sparse", "error")]


def test_a_blobless_clone_needs_old_text_only_for_a_deletion(sound, make_tree, tmp_path):
    sound.git("config", "uploadpack.allowFilter", "true")
    sound.git("switch", "--create", "work")
    sound.req("SYS-REQ-001", "STK-REQ-001", description="Edited.")
    sound.commit()
    sound.git("switch", "main")
    sound.git("clone", "-b", "work", "--filter=blob:none", sound.root.as_uri(), tmp_path / "thin")
    thin = make_tree("thin")
    assert thin.proof("audit").code == 0
    thin.git("rm", thin.path_of("SYS-REQ-001"))
    thin.commit()
    outcome = thin.proof("audit")
    assert (outcome.code, "git fetch --refetch" in outcome.out) == (3, True)


def test_the_all_zero_hash_makes_every_finding_new(sound):
    assert sound.proof("audit", "--since", "0" * 40).code == 0
    sound.req("SYS-REQ-002", "STK-REQ-404")
    sound.commit()
    assert sound.proof("audit", "--since", "0" * 40).code == 1


@pytest.mark.parametrize("variable", ["PRE_COMMIT_FROM_REF", "PRE_COMMIT_REMOTE_NAME"])
def test_a_push_does_not_excuse_itself(sound, monkeypatch, variable):
    sound.req("SYS-REQ-002", "STK-REQ-404")
    sound.commit()
    assert sound.proof("audit", "--since", "HEAD").code == 0
    monkeypatch.setenv(variable, "HEAD~")
    assert sound.proof("audit", "--since", "HEAD").code == 1


def test_a_users_git_settings_change_nothing(sound, monkeypatch, tmp_path):
    sound.git("rm", sound.path_of("SYS-REQ-001"))
    sound.commit()
    commands = (["audit", "--since=HEAD~"], ["req", "new", "system", "--dry-run"])
    before = [sound.proof(*command).out.splitlines()[-1] for command in commands]
    settings = "[log]\nshowRoot=no\nfollow=yes\n[color]\nui=always\n[diff]\norderFile=/gone\n"
    (tmp_path / "config").write_text(f"{settings}[submodule]\nrecurse=yes\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_ICASE_PATHSPECS", "1")
    assert [sound.proof(*command).out.splitlines()[-1] for command in commands] == before


def test_a_submodule_is_read_like_a_folder(with_submodule):
    with_submodule.write("shared/limits.py", "# Implements: SYS-REQ-404\ndef limit(): ...\n")
    assert "SYS-REQ-404" in with_submodule.messages("annotation_validity")[0]


def test_an_absent_submodule_fails_only_if_it_is_named(with_submodule):
    with_submodule.git("submodule", "deinit", "--force", "shared")
    outcome = with_submodule.proof("audit", "--fail-level=error")
    assert (outcome.code, "shared is not checked out" in outcome.out) == (0, True)
    with_submodule.configure("documentation: {sources: [shared]}")
    assert with_submodule.proof("audit", "--check=links_resolve").code == 3
    with_submodule.configure("")
    link(with_submodule, "proof.yaml", "shared/limits.py")
    assert with_submodule.proof("audit", "--check=links_resolve").code == 3


@pytest.mark.parametrize(
    ("setting", "severity"),
    [
        ("lint: {exclude: [specs]}", "info"),
        ("verification_scope: {include: ['src/**', 'vendor/lib/**']}", "error"),
        ("components: {a: {paths: [src]}, b: {paths: [lib, vendor/lib]}}", "error"),
        ("components: {a: {provides: [vendor/lib/api.yaml]}}", "error"),
        ("verification_scope: {include: ['src/**']}", "info"),
    ],
)
def test_each_absent_submodule_is_weighed_by_what_names_it(sound, setting, severity):
    sound.configure(setting)
    sound.write("proof.yaml", sound.read("proof.yaml").replace("software,", "software/a,", 1))
    for path in "art", "specs/software", "vendor/lib":
        (sound.root / path).mkdir(parents=True)
        sound.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},{path}")
    assert gaps(sound) == [("art", "info"), ("specs/software", "error"), ("vendor/lib", severity)]


@pytest.mark.parametrize(
    ("setting", "code"),
    [
        ("verification_scope: {include: ['specs/**', 'lib/**']}", 3),
        ("components: {a: {paths: [src]}, b: {paths: [tools, lib]}}", 3),
        ("documentation: {sources: [lib]}", 0),
    ],
)
def test_source_in_a_repository_that_is_no_submodule_is_missed(sound, setting, code):
    sound.configure(setting)
    for folder in "art", "lib":
        sound.write(f"{folder}/a.py", "# Implements: SYS-REQ-404\ndef f(): ...\n")
        sound.git("init", "--quiet", folder)
    assert sound.proof("audit", "--check=checkout_complete").code == code


# Verifies: SW-REQ-624
@pytest.mark.parametrize("change", ["-C shared checkout main", "rm shared"])
def test_a_link_that_a_submodule_breaks_is_new(with_submodule, change):
    link(with_submodule, "shared/limits.py")
    base = with_submodule.commit()
    assert with_submodule.proof("audit", "--since", base).code == 0
    with_submodule.git(*change.split())
    [finding] = with_submodule.check("annotation_validity", "--since", base)["findings"]
    assert finding["new"] is True


def test_a_requirement_deleted_in_a_submodule_is_found(with_submodule):
    tree = with_submodule
    tree.write("proof.yaml", tree.read("proof.yaml").replace("specs/software", "shared/specs"))
    tree.write("shared/specs/SW-REQ-001.req.yaml", "id: SW-REQ-001\nstatus: draft\n")
    tree.git("-C", "shared", "add", ".")
    tree.git("-C", "shared", "commit", "--message=Add")
    tree.commit()
    assert tree.messages("deletion_without_retirement") == []
    (tree.root / "shared/specs/SW-REQ-001.req.yaml").unlink()
    assert tree.messages("deletion_without_retirement") == ["SW-REQ-001 was deleted, not retired"]


def test_an_ignored_file_makes_no_finding_new(sound):
    sound.configure("components: {user: {external: true, provides: [gen/openapi.yaml]}}")
    sound.write(".gitignore", "gen/\n")
    sound.write("gen/openapi.yaml", "openapi: 3.0.3\npaths: {/parts: {get: {}}}\n")
    sound.contract("INT-REQ-001")
    base = sound.commit()

    def newness():
        found = sound.check("interface_signature_resolves", "--since", base)["findings"]
        return [finding["new"] for finding in found]

    sound.req("STK-REQ-002")
    assert newness() == [False]
    sound.write("generate.py", "# It may write another file now.\n")
    assert newness() == [True]


def test_an_ignored_file_makes_no_finding_known(sound):
    sound.write(".gitignore", "gen/\n")
    sound.write("generate.sh", "echo 'LIMIT = 5' > gen/limits.py\n")
    link(sound, "gen/limits.py")
    base = sound.commit()
    sound.write("generate.sh", "true\n")
    [finding] = sound.check("annotation_validity", "--since", base)["findings"]
    assert finding["new"] is True


# Verifies: SW-REQ-624
def test_a_project_that_moved_is_followed(make_tree):
    repository, billing = make_tree("repo"), make_tree("repo/billing")
    billing.req("SYS-REQ-001", "STK-REQ-404")
    billing.req("SYS-REQ-002")
    base = repository.commit()
    repository.git("mv", "billing", "invoicing")
    moved = make_tree("repo/invoicing")
    outcome = moved.proof("audit", "--since", base)
    assert (outcome.code, "lay in billing/" in outcome.out) == (0, True)
    (moved.root / moved.path_of("SYS-REQ-002")).unlink()
    repository.commit()
    assert moved.proof("audit", "--since", base).code == 1


def test_a_base_whose_submodule_commit_is_lacking_excuses_nothing(with_submodule):
    tree = with_submodule
    link(tree, "shared/limits.py")
    tree.git("add", "--all")
    tree.git("update-index", "--cacheinfo", f"160000,{'1' * 40},shared")
    tree.git("commit", "--message=Point at a commit that was never pushed")
    base = tree.git("rev-parse", "HEAD")
    tree.git("-C", "shared", "checkout", "main")
    tree.commit()
    outcome = tree.proof("audit", "--check=annotation_validity", "--since", base)
    assert (outcome.code, "so every finding is new" in " ".join(outcome.out.split())) == (1, True)
