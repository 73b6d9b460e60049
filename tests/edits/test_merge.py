import pytest

from proofaudit.readers.yaml.values import load_yaml

CALL = {"caller": "auth", "callee": "user", "signature": "GET /users/{id}"}
OLD, NEW = "INT-REQ-002", "INT-REQ-001"


def supersede(tree, *options):
    outcome = tree.proof(
        "req", "supersede", OLD, "--replacement", NEW, "--reason=Twin", "--by=me", *options
    )
    assert outcome.code == 0, outcome.err
    return outcome


def kept(tree):
    return load_yaml(tree.read(tree.path_of(NEW)), NEW)


# Verifies: SW-REQ-665
def test_what_only_the_closed_twin_holds_is_shown_and_then_carried_over(tree):
    tree.req("SYS-REQ-001")
    tree.req("SYS-REQ-002")
    tree.write("test_a.py", f"# Verifies: {OLD}\ndef test_a(): ...\n")
    tree.req(NEW, "SYS-REQ-001", interface=CALL | {"guarantees": "Is idempotent", "owner": "a"})
    terms = {"guarantees": ["is  idempotent", "Is quick"], "assumptions": "A token", "owner": "b"}
    traces = {"verified_by_extra": ["test_a.py"]}
    tree.req(OLD, "SYS-REQ-001", parent="SYS-REQ-002", interface=CALL | terms, traces=traces)
    before = kept(tree)
    assert supersede(tree).out.splitlines()[1:8] == [
        f"Only in {OLD}:",
        "  traces.satisfies: SYS-REQ-002",
        "  interface.guarantees: Is quick",
        "  interface.assumptions: A token",
        f"  interface.owner: b ({NEW} has a)",
        "  traces.verified_by_extra: test_a.py",
        f"Run the same command with --merge to carry them over to {NEW}.",
    ]
    supersede(tree, "--merge", "--dry-run")
    assert kept(tree) == before
    assert f"Only in {OLD}:\n  interface.owner" in supersede(tree, "--merge").out
    terms = {"guarantees": ["Is idempotent", "Is quick"], "assumptions": ["A token"], "owner": "a"}
    assert kept(tree)["interface"] == CALL | terms
    assert kept(tree)["traces"] == {"satisfies": ["SYS-REQ-001", "SYS-REQ-002"], **traces}
    assert f"Verifies: {NEW}" in tree.read("test_a.py")
    files = tree.contents()
    supersede(tree, "--merge")
    assert tree.contents() == files


def test_a_parent_that_would_make_a_cycle_stays_behind(tree):
    tree.req(NEW, interface=CALL)
    tree.req("SYS-REQ-001", NEW)
    tree.req(OLD, "SYS-REQ-001", NEW, interface=CALL)
    assert "SYS-REQ-001 (it would make a cycle)" in supersede(tree, "--merge").out
    assert "traces" not in kept(tree)


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"caller": "Auth", "signature": "GET /users/:key -> User"}, None),
        ({"caller": "kiosk"}, "its caller is `auth`, not `kiosk`"),
        ({"signature": "GET /users/{id}, PUT /a"}, "its signature is `GET /users/{id}`, not"),
    ],
)
def test_a_replacement_for_another_call_is_warned_of(tree, change, warning):
    tree.req(NEW, interface=CALL)
    tree.req(OLD, interface=CALL | change)
    notices = supersede(tree).err
    assert warning in notices if warning else not notices
