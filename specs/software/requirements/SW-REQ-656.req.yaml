id: SW-REQ-656
status: approved
description: >-
    The program shall follow a call through the constants and wrappers of a shared library, and
    put it down to the component whose code says where it goes.
component: project
traces:
    satisfies:
        - SYS-REQ-006
