id: SW-REQ-403
status: approved
description: >-
    The graph shall be given as Mermaid, DOT or GraphML, whole or around one requirement, with
    links that dangle included.
component: reports
traces:
    satisfies:
        - SYS-REQ-009
