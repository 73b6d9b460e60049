id: SW-REQ-845
version: 1
status: approved
component: readers
description: "Where git ignores a Sphinx-Needs export, the needs of an earlier commit shall be worked out from its directives, or else be taken as unknown."
rationale: Today's export in the place of the old one would make each new fault look old.
traces:
    satisfies:
        - SYS-REQ-011
