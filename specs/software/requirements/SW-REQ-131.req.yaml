id: SW-REQ-131
status: approved
description: >-
    A review shall be kept in one versioned file a requirement, and a record that cannot be read
    shall never be overwritten or count as a review.
component: edits
traces:
    satisfies:
        - SYS-REQ-005
