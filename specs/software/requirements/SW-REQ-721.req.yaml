id: SW-REQ-721
status: approved
description: >-
    A bare line number shall belong to the file that was named last, by its path or by a class or
    module, or to no file.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
