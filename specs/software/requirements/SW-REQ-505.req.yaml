id: SW-REQ-505
status: approved
description: >-
    Import shall keep a foreign id where it is safe as a file name, and shall write no file
    outside the project.
component: exchange
traces:
    satisfies:
        - SYS-REQ-011
