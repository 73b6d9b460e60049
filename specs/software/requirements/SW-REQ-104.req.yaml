id: SW-REQ-104
status: approved
description: >-
    The report readers shall read JUnit XML and go test -json, resolve no entity, and name the
    line of a fault.
component: readers
traces:
    satisfies:
        - SYS-REQ-004
