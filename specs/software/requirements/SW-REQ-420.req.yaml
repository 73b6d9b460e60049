id: SW-REQ-420
status: approved
description: >-
    The HTML report shall be one file that makes no request, and whose verdict and first steps can
    be read without JavaScript.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
