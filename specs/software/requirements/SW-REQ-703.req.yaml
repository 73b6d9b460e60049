id: SW-REQ-703
version: 1
status: approved
component: readers
description: "A spec with `format: openfasttrace` shall be read in place, and an audit shall report links to other revisions and coverage that is needed and missing."
rationale: Revisions and needed coverage are how these projects say what must be true.
traces:
    satisfies:
        - SYS-REQ-011
