id: SW-REQ-702
version: 1
status: approved
component: readers
description: "A spec with `format: sphinx-needs` shall be read from its export, with findings placed in its sources, and an audit shall report an export that differs from them."
rationale: An old export would hide every later edit.
traces:
    satisfies:
        - SYS-REQ-011
