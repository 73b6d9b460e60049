id: SW-REQ-007
status: approved
description: >-
    An edit of a YAML file shall change the intended keys and no other byte, or be refused.
component: edits
traces:
    satisfies:
        - SYS-REQ-003
