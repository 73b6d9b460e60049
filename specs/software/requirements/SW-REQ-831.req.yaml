id: SW-REQ-831
status: approved
description: The cache shall serve any checkout that has the same content at the same path.
component: readers
traces:
    satisfies:
        - SYS-REQ-012
