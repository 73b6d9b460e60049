id: SW-REQ-724
status: approved
description: >-
    With the interactive option, the fix command shall show the candidates of each citation in
    doubt, and write the lines that a person chooses.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
