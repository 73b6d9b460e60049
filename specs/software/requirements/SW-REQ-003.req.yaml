id: SW-REQ-003
status: approved
description: >-
    The graph checks shall report dangling links, cycles, unconnected levels, links to terminal
    requirements and empty fields, each with a place and a fix.
component: checks
traces:
    satisfies:
        - SYS-REQ-002
