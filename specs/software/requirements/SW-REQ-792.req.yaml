id: SW-REQ-792
status: approved
description: >-
    A named repository that is absent, unreadable or not at its `ref` shall make every audit
    incomplete, with a finding that says what to check out.
component: checks
traces:
    satisfies:
        - SYS-REQ-006
