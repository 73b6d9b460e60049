id: SW-REQ-101
status: approved
description: >-
    Marker ids shall match whole, whatever their shape, and words that were not meant as ids shall
    be passed over.
component: project
traces:
    satisfies:
        - SYS-REQ-004
