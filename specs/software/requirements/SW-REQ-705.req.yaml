id: SW-REQ-705
version: 1
status: approved
component: edits
description: "`proof init` shall recognise another tool's requirements and write only proof.yaml, and no command shall write that tool's files."
rationale: Authors keep working in their own tool.
traces:
    satisfies:
        - SYS-REQ-011
