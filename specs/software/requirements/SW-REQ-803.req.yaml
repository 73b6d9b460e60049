id: SW-REQ-803
status: approved
description: >-
    The dossier shall show a character that its fonts lack as a code point, and report its place.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
