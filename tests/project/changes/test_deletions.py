import os
import re
import shlex
import shutil

import pytest

CHECK = "deletion_without_retirement"
DELETED = ["SW-REQ-1 was deleted, not retired"]


@pytest.fixture
def base(chain):
    return chain.commit()


def remove(tree, identifier="SW-REQ-1"):
    os.unlink(tree.root / tree.path_of(identifier))


# Verifies: SW-REQ-136
def test_unstaged_staged_and_committed_deletions_count(chain, base, signed):
    chain.git("update-ref", "refs/remotes/origin/HEAD", base)
    remove(chain)
    assert chain.messages(CHECK) == DELETED
    chain.git("add", "--all")
    assert chain.messages(CHECK) == DELETED
    chain.commit()
    [finding] = chain.check(CHECK)["findings"]
    chain.git(*shlex.split(re.search("`git (.*?)`", finding["fix"])[1]))
    signed("req", "retire", "SW-REQ-1")
    assert chain.check(CHECK)["summary"] == "0 deleted since origin/HEAD"


def test_it_says_when_it_had_no_base(chain):
    assert chain.check(CHECK)["status"] == "skipped"
    base = chain.commit()
    remove(chain)
    assert chain.messages(CHECK) == DELETED
    chain.commit()
    assert "no base to compare with" in chain.check(CHECK)["summary"]
    assert chain.proof("audit", "--check", CHECK, "--since", base).code == 1
    chain.configure("audit: {base: nowhere}")
    assert chain.proof("audit", "--stage", "spec").code == 3
    remove(chain, "SYS-REQ-1")
    assert [finding["blind_spot"] for finding in chain.check(CHECK)["findings"]] == [False, True]


def test_what_the_base_gained_later_is_no_deletion(chain, base):
    chain.req("SW-REQ-2")
    chain.commit()
    chain.git("switch", "--create", "topic", base)
    assert chain.messages(CHECK, "--since", "main") == []


def test_a_move_or_a_broken_file_is_no_deletion(chain, base):
    os.rename(chain.root / chain.path_of("SW-REQ-1"), chain.root / "specs/system/other.req.yml")
    chain.write(chain.path_of("SYS-REQ-1"), "id: [")
    assert chain.messages(CHECK) == []


# Verifies: SW-REQ-136
def test_changing_an_id_in_place_is_one(chain, base, edit):
    edit("SW-REQ-1", "id: SW-REQ-1", "id: SW-REQ-2")
    assert chain.messages(CHECK) == ["SW-REQ-1 is gone, not retired: its file now holds SW-REQ-2"]


def test_the_id_is_taken_from_the_old_file_not_its_name(chain, edit):
    edit("SW-REQ-1", "id: SW-REQ-1", "id: SW-REQ-7")
    chain.commit()
    edit("SW-REQ-1", "id: SW-REQ-7", "id: SW-REQ-1")
    assert chain.messages(CHECK) == ["SW-REQ-7 is gone, not retired: its file now holds SW-REQ-1"]


# Verifies: SW-REQ-136
def test_dropping_a_spec_path_hides_nothing(chain, base):
    chain.write("proof.yaml", re.sub(".*specs/software.*\n", "", chain.read("proof.yaml")))
    assert "SW-REQ-1 is no longer read" in chain.messages(CHECK)[0]
    shutil.rmtree(chain.root / "specs/software")
    chain.commit()
    assert chain.messages(CHECK, "--since", base) == DELETED


def test_retiring_and_then_deleting_counts_until_the_base_has_the_retirement(chain, base, signed):
    signed("req", "retire", "SW-REQ-1")
    chain.commit()
    remove(chain)
    assert chain.messages(CHECK) == []
    assert chain.messages(CHECK, "--since", base) == DELETED


def test_files_that_were_never_this_projects_do_not_count(chain, make_tree):
    make_tree("project/specs/system/sample").req("SYS-REQ-8")
    for folder in ("specs/system/.drafts", "elsewhere"):
        chain.write(f"{folder}/SYS-REQ-9.req.yaml", "id: SYS-REQ-9\nstatus: draft\n")
    chain.commit()
    assert chain.messages(CHECK) == []


def test_a_subfolder_and_a_linked_spec_folder(make_tree):
    repository, product = make_tree("repo"), make_tree("repo/product")
    product.req("SYS-REQ-1")
    product.req("SW-REQ-1")
    os.rename(product.root / "specs/software", product.root / "real")
    os.symlink("../real", product.root / "specs/software")
    repository.commit()
    assert product.messages(CHECK) == []
    remove(product)
    assert product.messages(CHECK) == DELETED


def test_a_project_that_is_started_afresh_still_has_its_base(chain, base):
    kept = {path: text for path, text in chain.contents().items() if "SW-REQ-1" not in path}
    chain.git("rm", "-r", "proof.yaml", "specs")
    chain.commit()
    for path, text in kept.items():
        chain.write(path, text)
    assert chain.messages(CHECK, "--since", base) == DELETED
