id: SW-REQ-625
status: approved
description: >-
    No command shall record a placeholder as an author or a reason.
component: model
traces:
    satisfies:
        - SYS-REQ-003
