"""What a check could not look at reaches the verdict."""

import pytest

PLUGIN = """
    from proofaudit.api import BlindSpot, Severity, Stage, check

    @check(stage=Stage.SPEC, severity=Severity.INFO)
    def partial(project):
        yield BlindSpot("the vault is locked", fix="Unlock it.", required={required})
"""


@pytest.mark.parametrize(("required", "code", "since_code"), [(True, 3, 3), (False, 2, 0)])
def test_only_what_the_project_asked_for_cannot_be_set_aside(tree, required, code, since_code):
    tree.req("SYS-REQ-001")
    tree.configure("plugins: [own.py]")
    tree.write("own.py", PLUGIN.format(required=required))
    tree.commit()
    audit = ("audit", "--local-plugins", "--check=partial", "--fail-level=info", "--format=json")
    report = tree.proof(*audit).json("audit")
    (check,) = report["checks"]
    assert (report["exit_code"], check["status"]) == (code, "failed")
    assert check["findings"][0]["blind_spot"] is True
    assert tree.proof(*audit, "--since=HEAD").code == since_code
