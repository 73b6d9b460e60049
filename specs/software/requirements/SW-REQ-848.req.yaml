id: SW-REQ-848
version: 1
status: approved
component: readers
description: "The comments that StrictDoc's source_nodes setting names shall be read as items, joined with the nodes that share their id."
rationale: Requirements and test cases that are written in comments would otherwise go unaudited.
traces:
    satisfies:
        - SYS-REQ-011
