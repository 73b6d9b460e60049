id: SW-REQ-201
status: approved
description: >-
    The gRPC reader shall report each call on a client of a provided service with its line, and
    no call on any other value.
component: readers
traces:
    satisfies:
        - SYS-REQ-006
