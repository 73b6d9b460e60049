id: SW-REQ-680
status: approved
description: >-
    The API readers shall read OpenAPI, protobuf and AsyncAPI files, with all that they refer
    to or import, into one description of operations and shapes.
component: readers
traces:
    satisfies:
        - SYS-REQ-006
