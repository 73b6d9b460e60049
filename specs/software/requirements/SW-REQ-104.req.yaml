id: SW-REQ-104
status: approved
description: >-
    The report readers shall read JUnit XML, go test -json, TRX, NUnit XML, xUnit.net XML, TAP
    and Robot Framework output, resolve no entity, and name the line of a fault.
component: readers
traces:
    satisfies:
        - SYS-REQ-004
