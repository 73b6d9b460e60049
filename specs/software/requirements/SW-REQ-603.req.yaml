id: SW-REQ-603
status: approved
description: >-
    The macros, functions and annotations that proof.yaml names shall declare tests.
component: project
traces:
    satisfies:
        - SYS-REQ-004
