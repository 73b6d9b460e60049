id: SW-REQ-701
version: 1
status: approved
component: readers
description: "A spec with `format: doorstop` shall be read in place, by Doorstop's rules for UIDs, and an audit shall report what Doorstop's stamps make suspect."
rationale: Two tools that disagree on what is reviewed cannot both be trusted.
traces:
    satisfies:
        - SYS-REQ-011
