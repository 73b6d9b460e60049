id: SW-REQ-744
status: approved
description: >-
    Where floors are given, the exit status of evaluating answers shall depend on the rates, and
    not on single citations.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
