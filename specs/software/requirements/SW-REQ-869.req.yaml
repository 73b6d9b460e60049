id: SW-REQ-869
status: approved
description: >-
    The program shall find the requests that the scripts of a component's HTML pages make, at
    their lines in the page.
component: readers
traces:
    satisfies:
        - SYS-REQ-006
