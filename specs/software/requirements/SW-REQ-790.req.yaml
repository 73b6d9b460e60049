id: SW-REQ-790
status: approved
description: >-
    Each repository that proof.yaml names, and each that those name, shall be read once, without
    its plug-ins, and the project itself shall be recognised when it is named back.
component: project
traces:
    satisfies:
        - SYS-REQ-006
