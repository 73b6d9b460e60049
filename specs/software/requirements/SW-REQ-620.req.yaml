id: SW-REQ-620
status: approved
description: >-
    Where git refuses the checkout, or a base, folder or submodule that the project names is
    absent, the audit shall be incomplete and say how to put it right.
component: engine
traces:
    satisfies:
        - SYS-REQ-002
