id: SW-REQ-850
status: approved
description: >-
    Where a commit restores a document to an earlier version, the citation checker shall follow each
    citation that it brings back from the commit that first wrote it.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
