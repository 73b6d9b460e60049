id: SW-REQ-793
status: approved
description: >-
    Components of one name in several repositories shall be one party, unless each has code of
    its own.
component: project
traces:
    satisfies:
        - SYS-REQ-006
