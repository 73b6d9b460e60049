import pytest

SIGNED = ("--by", "tests", "--reason", "Read both")


class Rewrite:
    """A project with the mirror `m` from old/ to new/."""

    def __init__(self, tree):
        self.tree, self.write = tree, tree.write
        tree.req("SW-REQ-900")
        self.configure()

    def configure(self, cases="", more=""):
        self.tree.configure(
            "components: {old: {paths: [old]}, new: {paths: [new]}}\n"
            f"mirrors: {{m: {{old: old, new: new, cases: {cases or 'null'}}}}}\n{more}"
        )

    def status(self):
        return self.tree.proof("mirror", "status", "--format", "json").json("mirror-status")

    def rows(self):
        return {row["old"].removeprefix("old/"): row for row in self.status()["rows"]}

    def pairs(self):
        rows = self.rows().items()
        return {old: " ".join(x.removeprefix("new/") for x in row["new"]) for old, row in rows}

    def drifted(self):
        return [old for old, row in self.rows().items() if row["state"] == "drifted"]

    def review(self, *arguments, code=0):
        outcome = self.tree.proof("mirror", "review", "m", *arguments, *SIGNED)
        assert outcome.code == code, outcome.err
        return outcome


@pytest.fixture
def rewrite(tree):
    return Rewrite(tree)
