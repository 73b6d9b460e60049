"""A right result or a clear message, whatever the surroundings."""

import os
import random
import resource
import subprocess
import sys

import pytest

AUDIT = ("audit", "--format", "json")


@pytest.fixture
def twins(tree):
    tree.contract("INT-REQ-001")
    tree.contract("INT-REQ-002")
    return tree


def test_spaces_accents_and_stray_bytes_in_paths(make_tree):
    tree = make_tree("my répo/pro [ject]*")
    tree.write("proof.yaml", "project: {specs: [{path: spécs ici}]}")
    tree.write("spécs ici/requirements/É-1.req.yaml", "id: É-1\nstatus: draft\n")
    tree.write(os.fsdecode(b"src/\xff\n.py"), "x = 1\n")
    for _ in ("outside git", "inside git"):
        outcome = tree.proof("audit")
        assert outcome.code == 0
        assert (
            "spécs ici/requirements/É-1.req.yaml:1: warning: É-1 has no description" in outcome.out
        )
        tree.commit()


def test_without_git_installed(twins, tmp_path):
    twins.commit()
    outcome = twins.process("audit", env={"PATH": str(tmp_path)})
    assert (outcome.code, outcome.err) == (0, "")
    assert "shared by" in outcome.out


def test_a_worktree_and_a_shallow_clone_give_the_same_findings(twins, proof, tmp_path):
    twins.commit()
    twins.commit()
    twins.git("worktree", "add", "--quiet", "--detach", tmp_path / "worktree")
    twins.git("clone", "--quiet", "--depth=1", twins.root.as_uri(), tmp_path / "shallow")

    def findings(folder):
        return [
            f for check in proof(*AUDIT, cwd=folder).json()["checks"] for f in check["findings"]
        ]

    assert (
        findings(tmp_path / "worktree")
        == findings(tmp_path / "shallow")
        == findings(twins.root)
        != []
    )


def test_pipes_and_loops_among_the_sources(twins):
    os.mkfifo(twins.root / "pipe.py")
    os.mkfifo(twins.write("docs/a.md", "").with_name("pipe.md"))
    (twins.root / "loop.py").symlink_to("loop.py")
    (twins.root / "here").symlink_to(".")
    outcome = twins.process("audit")
    assert (outcome.code, outcome.err) == (0, "")


@pytest.mark.parametrize("name", ["proof.yaml", "proof.waivers.yaml"])
def test_a_pipe_in_place_of_a_settings_file(twins, name):
    (twins.root / name).unlink(missing_ok=True)
    os.mkfifo(twins.root / name)
    outcome = twins.process("audit")
    assert outcome.code in (1, 3)
    assert "is not a regular file" in outcome.out + outcome.err


@pytest.mark.parametrize("size", [1, 2000])
def test_a_closed_pipe_is_quiet_and_no_verdict(twins, size):
    twins.req("SYS-REQ-001", description="long text " * size)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "proofaudit", "req", "show", "SYS-REQ-001"]
    done = subprocess.run(command, cwd=twins.root, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (3, b"")


def test_ctrl_c(twins):
    twins.configure("plugins: slow.py")
    twins.write(
        "slow.py",
        "import signal\n"
        # A test run in the background of a shell inherits an ignored SIGINT.
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "signal.raise_signal(signal.SIGINT)\n",
    )
    outcome = twins.process("audit", "--local-plugins")
    assert (outcome.code, outcome.err.strip()) == (130, "proof: interrupted")


def test_limits_refuse_under_a_cap_on_memory_and_time(twins):
    bomb = "".join(
        f"k{n}: &a{n} [{', '.join([f'*a{n - 1}' if n else 'x'] * 9)}]\n" for n in range(30)
    )
    long_bomb = f"a: &a {'x' * 500_000}\nb: [{'*a, ' * 50_000}]\n"
    for number, text in enumerate([bomb, long_bomb, "[" * 500_000, "- " * 400_000, ""]):
        file = twins.write(twins.path_of(f"SYS-REQ-{number}"), text)
    os.truncate(file, 50 * 2**30)

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    outcome = twins.process("validate", "--format", "json", preexec_fn=cap)
    file.unlink()
    assert [
        "limit" in finding["message"] for finding in outcome.json()["checks"][0]["findings"]
    ] == [True] * 5


def test_file_order_never_changes_a_report(make_tree):
    reports = set()
    for seed in range(3):
        tree, numbers = make_tree(f"copy{seed}"), list(range(24))
        random.Random(seed).shuffle(numbers)
        for n in numbers:
            tree.contract(f"INT-REQ-{n}", signature=f"Call{n % 5}", parent=f"INT-REQ-{n * 7 % 26}")
            tree.write(f"src/m{n}.py", f"# Implements: INT-REQ-{n + 3}\ndef f(): ...\n")
            tree.write(
                f"specs/system/{n % 3}/SYS-{n % 8}.req.yaml", f"id: SYS-{n % 8}\nstatus: draft\n"
            )
        reports.add(tree.process(*AUDIT, env={"PYTHONHASHSEED": str(seed)}).out)
    [report] = reports
    assert "shared by" in report
