id: SW-REQ-736
status: approved
description: >-
    Every file that a release stored shall open whole, and be acted on as that release did.
component: readers
traces:
    satisfies:
        - SYS-REQ-001
    implemented_by_extra:
        - proofaudit/readers/stored/review_records.py
