id: SYS-REQ-008
status: approved
description: >-
    The auditor shall judge the citations of retrieval answers, and detect systematic shifts.
traces:
    satisfies:
        - STK-REQ-005
