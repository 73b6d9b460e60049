id: SW-REQ-109
status: approved
description: >-
    Relinking shall rewrite the markers of a superseded requirement, drop repeats, and change no
    other byte.
component: edits
traces:
    satisfies:
        - SYS-REQ-004
