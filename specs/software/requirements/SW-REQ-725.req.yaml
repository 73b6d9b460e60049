id: SW-REQ-725
status: approved
description: >-
    The citation check command shall not pass a named path, or a whole job, in which it found no
    citation, unless told to allow that.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
