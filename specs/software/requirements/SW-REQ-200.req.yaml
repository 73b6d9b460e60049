id: SW-REQ-200
status: approved
description: >-
    The boundary survey shall resolve Python, Go, JavaScript and TypeScript imports as their
    languages do, leave out tests and generated code, and name the languages that it did not
    examine.
component: project
traces:
    satisfies:
        - SYS-REQ-006
