id: SW-REQ-684
status: approved
description: >-
    Where a project watches signatures, a contract shall stay current when only the body of a
    function that implements it changes.
component: project
traces:
    satisfies:
        - SYS-REQ-006
