id: SW-REQ-013
status: approved
description: A cached run shall give the same bytes as an uncached one.
component: readers
traces:
    satisfies:
        - SYS-REQ-012
