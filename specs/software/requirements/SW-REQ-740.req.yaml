id: SW-REQ-740
status: approved
description: >-
    Unless asked to be strict, a built-in local judge shall fail only a contradiction or an
    unrelated span, and shall leave a paraphrase or a doubt unjudged.
component: citations
traces:
    satisfies:
        - SYS-REQ-008
