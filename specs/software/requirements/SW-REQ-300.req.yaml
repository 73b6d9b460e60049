id: SW-REQ-300
status: approved
description: >-
    The citation parser shall read paths with lines, ranges, lists, links and continuations, and
    shall pass over hosts, times, ratios, fenced code and quoted history.
component: citations
traces:
    satisfies:
        - SYS-REQ-007
