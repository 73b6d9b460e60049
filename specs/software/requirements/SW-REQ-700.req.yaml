id: SW-REQ-700
version: 1
status: approved
component: readers
description: "A spec with `format: strictdoc` shall be read in place, from SDoc and Markdown documents, with their grammars, included documents and relations."
rationale: Teams do not convert their requirements to try an auditor.
traces:
    satisfies:
        - SYS-REQ-011
