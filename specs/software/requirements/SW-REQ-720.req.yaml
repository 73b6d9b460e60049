id: SW-REQ-720
status: approved
description: >-
    Where a citation may have been written against more than one commit, the fix command shall
    rewrite it only if the document's stated commit, names or quoted code decide, or all readings
    agree.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
