id: SW-REQ-735
status: approved
description: >-
    Each command of a release shall keep its exit statuses, and each key of its JSON with the same
    kind of value.
component: cli
traces:
    satisfies:
        - SYS-REQ-002
    implemented_by_extra:
        - proofaudit/cli/main.py:run
