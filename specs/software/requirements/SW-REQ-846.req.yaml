id: SW-REQ-846
version: 1
status: approved
component: readers
description: "A need that is made of a comment shall stand at that comment and be linked to its code."
rationale: A finding must point at the line that its author can change.
traces:
    satisfies:
        - SYS-REQ-011
