id: SW-REQ-807
status: approved
description: >-
    The dossier shall be written whole or not at all, and replace no file but those that an
    earlier dossier left.
component: cli
traces:
    satisfies:
        - SYS-REQ-009
