id: STK-REQ-001
status: approved
description: >-
    Engineers and safety reviewers need to gate merges on whether traceability links are
    correct.
stakeholder:
    acceptance_criteria:
        - id: AC-1
          text: A wrong link fails the audit, with its file, line and fix.
        - id: AC-2
          text: Whatever could not be read or examined is never reported as a pass.
