id: SW-REQ-704
version: 1
status: approved
component: project
description: "Another tool's own tags and file references shall link its items to the declarations that they are about."
rationale: Test results and suspect links need the test or the function, not only its file.
traces:
    satisfies:
        - SYS-REQ-011
