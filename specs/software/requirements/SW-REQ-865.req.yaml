id: SW-REQ-865
status: approved
description: >-
    One new module in the folder of a seam shall add a requirement format, a language or a format of
    test reports.
component: readers
traces:
    satisfies:
        - SYS-REQ-003
